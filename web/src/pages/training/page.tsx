import { NativeSelect, Paper, Stack } from '@mantine/core';
import { ChartLine } from 'lucide-react';
import { useState } from 'react';
import type { TrainingRun } from '../../../../src/library/api/training.ts';
import { useApi } from '../../api/hooks.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { PageHeader } from '../../components/page-header.tsx';
import { Curves } from './curves.tsx';
import { Report } from './report.tsx';
import { Summary } from './summary.tsx';
import { useWords } from './words.ts';

/** A run is written to files, so no change of the database tells of its steps. */
const POLL_MS = 3000;

export default function TrainingPage() {
  const words = useWords();
  const query = useApi('GET /training', {}, { refetchInterval: POLL_MS });
  const [chosen, choose] = useState<string>();
  const runs = query.data ?? [];
  const run = runs.find(({ name }) => name === chosen) ?? runs[0];
  return (
    <>
      <PageHeader title={words.title} description={words.description}>
        {runs.length > 1 && (
          <NativeSelect
            aria-label={words.run}
            data={runs.map(({ name }) => name)}
            value={run?.name}
            onChange={(event) => choose(event.target.value)}
          />
        )}
      </PageHeader>
      <Loaded query={query}>{() => (run ? <Run key={run.name} run={run} /> : <NoRuns />)}</Loaded>
    </>
  );
}

function Run({ run }: { run: TrainingRun }) {
  return (
    <Stack>
      <Summary run={run} />
      {run.report && <Report report={run.report} />}
      <Curves steps={run.steps} />
    </Stack>
  );
}

function NoRuns() {
  const words = useWords();
  return (
    <Paper>
      <EmptyState
        icon={ChartLine}
        title={words.empty}
        description={words.emptyHint}
        command="wonted curator train logs.jsonl"
      />
    </Paper>
  );
}
