import { Button, Paper, Select, Stack } from '@mantine/core';
import { Waypoints } from 'lucide-react';
import { useMemo, useState } from 'react';
import { Link } from 'wouter';
import type { SkillLinks } from '../../../../src/library/explaining/api.ts';
import { useApi } from '../../api/hooks.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { PageHeader } from '../../components/page-header.tsx';
import { Cluster } from './cluster.tsx';
import { linkedClusters } from './layout.ts';
import { useWords } from './words.ts';

const CLUSTERS_AT_A_TIME = 10;
const MOST_CHOICES = 50;

export default function GraphPage() {
  const words = useWords();
  const [name, setName] = useState<string>();
  const all = useApi('GET /graph', {});
  const shown = useApi('GET /graph', { name });
  const choices = (all.data ?? []).flatMap((skill) => (skill.state ? skill.name : []));
  return (
    <>
      <PageHeader title={words.title} description={words.description}>
        {choices.length > 0 && (
          <Select
            aria-label={words.around}
            placeholder={words.all}
            data={choices.sort()}
            value={name ?? null}
            onChange={(chosen) => setName(chosen ?? undefined)}
            searchable
            clearable
            clearButtonProps={{ 'aria-label': words.clear, 'aria-hidden': false, tabIndex: 0 }}
            nothingFoundMessage={words.noMatch}
            limit={MOST_CHOICES}
          />
        )}
      </PageHeader>
      <Loaded query={shown}>
        {(skills) => (skills.length > 0 ? <Clusters key={name} skills={skills} /> : <NoLinks />)}
      </Loaded>
    </>
  );
}

function Clusters({ skills }: { skills: SkillLinks[] }) {
  const words = useWords();
  const clusters = useMemo(() => linkedClusters(skills), [skills]);
  const [limit, setLimit] = useState(CLUSTERS_AT_A_TIME);
  return (
    <Stack>
      {clusters.slice(0, limit).map((cluster) => (
        <Cluster key={cluster[0]?.name} skills={cluster} />
      ))}
      {clusters.length > limit && (
        <Button variant="default" mx="auto" onClick={() => setLimit(limit + CLUSTERS_AT_A_TIME)}>
          {words.more(clusters.length - limit)}
        </Button>
      )}
    </Stack>
  );
}

function NoLinks() {
  const words = useWords();
  return (
    <Paper>
      <EmptyState icon={Waypoints} title={words.empty} description={words.emptyHint}>
        <Button component={Link} href="/teach" variant="default">
          {words.teach}
        </Button>
      </EmptyState>
    </Paper>
  );
}
