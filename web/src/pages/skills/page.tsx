import { Button, Paper, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { LibraryBig, PenLine, SearchX } from 'lucide-react';
import { useRef } from 'react';
import { Link } from 'wouter';
import type { SkillPage } from '../../../../src/library/survey/api.ts';
import { useApi } from '../../api/hooks.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { PageHeader } from '../../components/page-header.tsx';
import { Filters } from './filters.tsx';
import { useSkillQuery } from './query.ts';
import { Results } from './results.tsx';
import { useWords } from './words.ts';

export default function SkillsPage() {
  const words = useWords();
  const { query, change, clear } = useSkillQuery();
  const search = useApi('GET /search', query, { placeholderData: keepPreviousData });
  const top = useRef<HTMLParagraphElement>(null);

  function turnTo(page: number) {
    change('page', String(page));
    top.current?.focus();
  }

  return (
    <>
      <PageHeader title={words.title} description={words.description}>
        <Button component={Link} href="/teach" leftSection={<PenLine size={16} />}>
          {words.teach}
        </Button>
      </PageHeader>
      <Filters query={query} projects={search.data?.projects ?? []} onChange={change} />
      <Text ref={top} tabIndex={-1} role="status" size="sm" c="dimmed" mt="md" mb="xs">
        {search.data && words.found(search.data.found, search.data.total)}
      </Text>
      <Loaded query={search}>
        {(result) =>
          result.found > 0 ? (
            <Results result={result} onTurn={turnTo} />
          ) : (
            <NoResults result={result} onClear={clear} />
          )
        }
      </Loaded>
    </>
  );
}

function NoResults({ result, onClear }: { result: SkillPage; onClear(): void }) {
  const words = useWords();
  return (
    <Paper>
      {result.total === 0 ? (
        <EmptyState
          icon={LibraryBig}
          title={words.empty}
          description={words.emptyHint}
          command="wonted learn"
        />
      ) : (
        <EmptyState icon={SearchX} title={words.noMatch} description={words.noMatchHint}>
          <Button variant="default" onClick={onClear}>
            {words.clear}
          </Button>
        </EmptyState>
      )}
    </Paper>
  );
}
