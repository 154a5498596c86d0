import { Badge, Group } from '@mantine/core';
import { BookOpen, Repeat, SlidersHorizontal, TriangleAlert } from 'lucide-react';
import { conditionOf } from '../../../src/library/upkeep/condition.ts';
import type { Kind, State } from '../../../src/skill/skill.ts';
import { useFormat } from '../i18n/format.ts';
import { useSharedWords } from './words.ts';

const STATE_COLORS: Record<State, string> = {
  active: 'pine',
  draft: 'yellow',
  candidate: 'yellow',
  dormant: 'gray',
  archived: 'gray',
};
const CONDITION_COLORS = { good: 'gray', fair: 'yellow', poor: 'red' };

const KIND_ICONS = {
  routine: Repeat,
  pitfall: TriangleAlert,
  preference: SlidersHorizontal,
  guide: BookOpen,
};

export function StateBadge({ state }: { state: State }) {
  return (
    <Badge color={STATE_COLORS[state]} flex="none">
      {useSharedWords().states[state]}
    </Badge>
  );
}

export function KindBadge({ kind }: { kind: Kind }) {
  const Icon = KIND_ICONS[kind];
  return (
    <Group component="span" display="inline-flex" gap={5} wrap="nowrap" c="dimmed" fz="xs">
      <Icon size={13} />
      {useSharedWords().kinds[kind]}
    </Group>
  );
}

/** Takes `health.score`, from 0 to 1. */
export function HealthBadge({ score }: { score: number }) {
  const condition = conditionOf(score);
  return (
    <Badge color={CONDITION_COLORS[condition]} flex="none">
      {useSharedWords().conditions[condition]} {useFormat().percent(score)}
    </Badge>
  );
}
