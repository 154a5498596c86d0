import { Badge, Group, Progress, Text } from '@mantine/core';
import type { TrainingRun } from '../../../../src/library/api/training.ts';
import { Panel } from '../../components/panel.tsx';
import { useFormat } from '../../i18n/format.ts';
import { useWords } from './words.ts';

export function Summary({ run }: { run: TrainingRun }) {
  const words = useWords();
  const { dateTime } = useFormat();
  const { name, source, startedAt, lastStepAt, settings, steps, report } = run;
  const total = settings.warmSteps + settings.steps;
  const progress = words.progress(steps.length, total);
  const facts = [
    [words.facts.base, settings.base],
    [words.facts.source, source],
    [words.facts.started, dateTime(startedAt)],
  ];
  const status = report ? (
    <Badge>{words.ended}</Badge>
  ) : (
    <Badge color="gray">{words.notEnded}</Badge>
  );
  return (
    <Panel
      title={name}
      description={lastStepAt ? `${progress} · ${words.lastStep(dateTime(lastStepAt))}` : progress}
      action={status}
    >
      {!report && (
        <Progress value={Math.round((100 * steps.length) / total)} aria-label={progress} mb="md" />
      )}
      <Group component="dl" gap="12px 40px" align="flex-start" m={0}>
        {facts.map(([label, value]) => (
          <div key={label}>
            <Text component="dt" size="xs" c="dimmed">
              {label}
            </Text>
            <Text component="dd" size="sm" style={{ overflowWrap: 'anywhere' }}>
              {value}
            </Text>
          </div>
        ))}
      </Group>
      {!report && (
        <Text size="sm" c="dimmed" mt="md">
          {words.noReport}
        </Text>
      )}
    </Panel>
  );
}
