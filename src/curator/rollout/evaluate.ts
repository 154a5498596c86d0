import { type Bounds, CHANGE_OF_RATE, estimate, RATE } from '../../agent/eval/estimate.ts';
import type { Estimate } from '../../library/tasks/eval.ts';
import { badInput } from '../../text/error.ts';
import { contentId } from '../../text/hash.ts';
import type { Reward } from './reward.ts';
import { rollOut, type Stage } from './rollouts.ts';
import type { Curator, Group } from './types.ts';

/** `task` is the rate of success. */
export type Estimates = Record<keyof Reward, Estimate>;

interface Result {
  id: string;
  /** Groups of one label stand or fall together. One without a label is a family by itself. */
  family: string;
  reward: Reward;
}

export interface Evaluation {
  terms: Estimates;
  groups: Result[];
}

/** Rolls out each group once. */
export async function evaluate(
  stage: Stage,
  groups: Group[],
  curator: Curator,
): Promise<Evaluation> {
  if (groups.length === 0) throw badInput('There is no group to evaluate on.');
  const rollouts = await rollOut(stage, groups, curator, { rollouts: 1 });
  const results = rollouts.map(({ group, reward }) => {
    const id = contentId(...group.map((task) => task.id));
    return { id, family: group[0]?.label ?? id, reward };
  });
  const terms = estimatesOf(results, RATE, ({ reward }, term) => reward[term]);
  return { terms, groups: results };
}

/** What `after` gains on `before`, group by group. */
export function difference(after: Evaluation, before: Evaluation): Estimates {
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
  figureOf: (result: Result, term: keyof Reward) => number,
): Estimates {
  const of = (term: keyof Reward) =>
    results.map((result) => ({ family: result.family, value: figureOf(result, term) }));
  return {
    task: estimate(of('task'), bounds),
    calls: estimate(of('calls'), bounds),
    content: estimate(of('content'), bounds),
    compact: estimate(of('compact'), bounds),
    total: estimate(of('total')),
  };
}
