import { type Bounds, CHANGE_OF_RATE, estimate, RATE } from '../../agent/eval/estimate.ts';
import type { RewardEstimates, RewardTerm } from '../../library/api/training.ts';
import { badInput } from '../../text/error.ts';
import { contentId } from '../../text/hash.ts';
import type { Reward } from './reward.ts';
import { byTerm } from './reward.ts';
import { type RolloutContext, rollOut } from './rollouts.ts';
import type { Curator, Group } from './types.ts';

interface Result {
  id: string;
  /** Groups of one label stand or fall together. One without a label is a family by itself. */
  family: string;
  reward: Reward;
}

export interface Evaluation {
  terms: RewardEstimates;
  groups: Result[];
}

/** Rolls out each group once. */
export async function evaluate(
  context: RolloutContext,
  groups: Group[],
  curator: Curator,
): Promise<Evaluation> {
  if (groups.length === 0) throw badInput('There is no group to evaluate on.');
  const rollouts = await rollOut(context, groups, curator, { rollouts: 1 });
  const results = rollouts.map(({ group, reward }) => {
    const id = contentId(...group.map((task) => task.id));
    return { id, family: group[0]?.label ?? id, reward };
  });
  const terms = estimatesOf(results, RATE, ({ reward }, term) => reward[term]);
  return { terms, groups: results };
}

/** What `after` gains on `before`, group by group. */
export function difference(after: Evaluation, before: Evaluation): RewardEstimates {
  const earlier = new Map(before.groups.map(({ id, reward }) => [id, reward]));
  return estimatesOf(after.groups, CHANGE_OF_RATE, ({ id, reward }, term) => {
    const other = earlier.get(id);
    if (!other) throw badInput('The two were evaluated on different groups.');
    return reward[term] - other[term];
  });
}

function estimatesOf(
  results: Result[],
  bounds: Bounds,
  figureOf: (result: Result, term: RewardTerm) => number,
): RewardEstimates {
  return byTerm((term) => {
    const figures = results.map((it) => ({ family: it.family, value: figureOf(it, term) }));
    // The total is no rate, so the bounds are not its own.
    return estimate(figures, term === 'total' ? undefined : bounds);
  });
}
