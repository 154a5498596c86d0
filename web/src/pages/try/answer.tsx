import { Alert, Anchor, Badge, Group, Progress, Stack, Text } from '@mantine/core';
import { Link } from 'wouter';
import type { Explanation, Recall } from '../../../../src/recall/answer.ts';
import { Hint } from '../../components/hint.tsx';
import { SkillLink } from '../../components/skill-link.tsx';
import { useFormat } from '../../i18n/format.ts';
import classes from './try.module.css';
import { useWords } from './words.ts';

const COLORS = { use: 'pine', suggest: 'yellow', none: 'gray' };

export function Answer({ recall }: { recall: Recall }) {
  const words = useWords();
  const { decision, matches, choices, wakes, explanations = [] } = recall;
  const headline = words.headlines[decision](matches[0]?.name ?? '');
  return (
    <Stack gap="xs">
      <Alert role="status" color={COLORS[decision]} title={headline} />
      {choices && <Names says={words.choices} names={choices} />}
      {wakes && <Names says={words.wakes} names={[wakes]} />}
      {explanations.length === 0 ? (
        <Hint>
          {words.noMatches}{' '}
          <Anchor component={Link} href="/teach" underline="always" inherit>
            {words.teach}
          </Anchor>
        </Hint>
      ) : (
        <ol className={classes.rows}>
          {explanations.map((explanation) => (
            <Match key={explanation.name} {...explanation} />
          ))}
        </ol>
      )}
    </Stack>
  );
}

function Names({ says, names }: { says: string; names: string[] }) {
  return (
    <Group gap="xs" fz="sm">
      {says}
      {names.map((name) => (
        <SkillLink key={name} name={name} />
      ))}
    </Group>
  );
}

function Match({ name, score, evidence, record, decision, caveat }: Explanation) {
  const words = useWords();
  const format = useFormat();
  const remarks = [
    caveat && words.caveats[caveat],
    record !== undefined && words.record(format.percent(record)),
  ];
  return (
    <li>
      <Group justify="space-between" gap="xs" wrap="nowrap" mb={4}>
        <SkillLink name={name} />
        <Group gap="xs" wrap="nowrap" flex="none">
          <Progress
            aria-label={words.confidence}
            w={{ base: 48, sm: 96 }}
            value={100 * score}
            color={decision === 'none' || caveat === 'outranked' ? 'gray' : undefined}
          />
          <Text size="sm" w="2.75rem" ta="right">
            {format.percent(score)}
          </Text>
        </Group>
      </Group>
      <Stack gap={4}>
        {evidence.map(({ route, kind, about = '', odds }) => (
          <Group key={route + kind} gap="xs" wrap="nowrap" align="baseline">
            <Badge color="gray" size="sm" flex="none">
              {words.routes[route]}
            </Badge>
            <Text size="sm">
              {words.signs[kind](about)}
              {odds !== undefined && (
                <Text span c="dimmed" inherit>
                  {` · ${words.odds(odds.toFixed(2))}`}
                </Text>
              )}
            </Text>
          </Group>
        ))}
        <Hint>{remarks.filter(Boolean).join(' ')}</Hint>
      </Stack>
    </li>
  );
}
