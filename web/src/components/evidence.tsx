import { Group, Stack, Text } from '@mantine/core';
import type { EvidenceSummary } from '../../../src/index.ts';
import { useFormat } from '../i18n/format.ts';
import { defineWords } from '../i18n/words.ts';
import { Figure } from './figure.tsx';

const useWords = defineWords({
  en: {
    episodes: 'Episodes',
    sessions: 'Sessions',
    days: 'Days',
    steps: 'Steps held in replay',
    trigger: 'Trigger right in replay',
    said: 'You said',
    asked: 'You asked',
    contradicted: 'Other skills say otherwise',
  },
  zh: {
    episodes: '片段',
    sessions: '会话',
    days: '天数',
    steps: '回放中步骤吻合',
    trigger: '回放中触发正确',
    said: '你说过',
    asked: '你的请求',
    contradicted: '与其他技能相矛盾',
  },
});

export function Evidence({ evidence }: { evidence: EvidenceSummary }) {
  const words = useWords();
  const { number, percent } = useFormat();
  const { episodes, sessions, days, replay, quote, requests, contradictions = [] } = evidence;
  return (
    <Stack gap="md">
      <Group gap="xs">
        <Figure label={words.episodes} value={episodes} format={number} />
        <Figure label={words.sessions} value={sessions} format={number} />
        <Figure label={words.days} value={days} format={number} />
        <Group gap="xs">
          <Figure label={words.steps} value={replay?.steps} format={percent} />
          <Figure label={words.trigger} value={replay?.trigger} format={percent} />
        </Group>
      </Group>
      <Quotes label={quote ? words.said : words.asked} texts={quote ? [quote] : requests} />
      <Quotes
        label={words.contradicted}
        texts={contradictions.map(({ skill, line }) => `${skill}: ${line}`)}
      />
    </Stack>
  );
}

function Quotes({ label, texts }: { label: string; texts: string[] }) {
  if (texts.length === 0) return null;
  return (
    <Stack gap={6}>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      {texts.map((text) => (
        <Quote key={text} text={text} />
      ))}
    </Stack>
  );
}

/** The start of something that a person typed. */
export function Quote({ text }: { text: string }) {
  const style = { borderInlineStart: '2px solid var(--line)', overflowWrap: 'anywhere' } as const;
  return (
    <Text component="blockquote" size="sm" ps="sm" lineClamp={3} style={style}>
      {text}
    </Text>
  );
}
