import { Paper, Text, UnstyledButton } from '@mantine/core';
import type { Pending } from '../../../../src/index.ts';
import { topicOf, useWaitingWords } from '../../components/waiting.tsx';
import classes from './review.module.css';
import { useWords } from './words.ts';

export interface QueueProps {
  items: Pending[];
  current: Pending;
  onChoose(name: string): void;
}

export function Queue({ items, current, onChoose }: QueueProps) {
  const words = useWords();
  const { topics } = useWaitingWords();
  function summaryOf(item: Pending) {
    const episodes = item.evidence && words.episodes(item.evidence.episodes);
    return [topics[topicOf(item)], item.skill.project, episodes].filter(Boolean).join(' · ');
  }
  return (
    <Paper component="nav" aria-label={words.queue} className={classes.queue} visibleFrom="md">
      {items.map((item) => (
        <UnstyledButton
          key={item.skill.name}
          ref={item === current ? bringIntoView : undefined}
          className={classes.item}
          aria-current={item === current}
          tabIndex={item === current ? 0 : -1}
          onClick={() => onChoose(item.skill.name)}
        >
          <Text size="sm" fw={500} truncate>
            {item.skill.name}
          </Text>
          <Text size="xs" c="dimmed" truncate>
            {summaryOf(item)}
          </Text>
        </UnstyledButton>
      ))}
    </Paper>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
