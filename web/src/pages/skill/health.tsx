import { SimpleGrid, Stack } from '@mantine/core';
import type { Background, SkillDetail } from '../../../../src/index.ts';
import { HealthBadge } from '../../components/badges.tsx';
import { Chart } from '../../components/chart/chart.tsx';
import { Figure } from '../../components/figure.tsx';
import { Hint } from '../../components/hint.tsx';
import { Panel } from '../../components/panel.tsx';
import { useFormat } from '../../i18n/format.ts';
import { useWords } from './words.ts';

const USES = ['offered', 'loaded', 'followed', 'accepted', 'corrected', 'rejected'] as const;

export function Health({ skill, days }: { skill: SkillDetail; days: Background['health'] }) {
  const words = useWords();
  const { number, percent, dayAndYear } = useFormat();
  const uses = USES.filter((use) => skill.usage[use] > 0);
  return (
    <Panel title={words.health} action={<HealthBadge score={skill.health.score} />}>
      <Stack>
        {days.length === 0 ? (
          <Hint>{words.unused}</Hint>
        ) : (
          <Chart
            title={words.healthByDay}
            labelName={words.day}
            height={150}
            labels={days.map(({ day }) => dayAndYear(day))}
            series={[
              { name: words.health, kind: 'line', values: days.map((it) => it.score) },
              {
                name: words.weight,
                kind: 'line',
                tone: 'gray',
                values: days.map((it) => it.weight),
              },
            ]}
            format={percent}
            range={[0, 1]}
          />
        )}
        {uses.length > 0 && (
          <SimpleGrid cols={3} spacing="xs">
            {uses.map((use) => (
              <Figure key={use} label={words.usage[use]} value={skill.usage[use]} format={number} />
            ))}
          </SimpleGrid>
        )}
      </Stack>
    </Panel>
  );
}
