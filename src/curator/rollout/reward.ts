import { REWARD_TERMS, type RewardTerm } from '../../library/api/training.ts';
import { meanOf } from '../../text/tally.ts';

/** The four terms, each from 0 to 1, and their weighted sum. */
export type Reward = Record<RewardTerm, number>;

/** How one curation went. */
export interface Marks {
  /** A deliberate "change nothing" is one call, and is applied. */
  calls: { made: number; applied: number };
  /** Of all active skills afterwards, from 0 to 1. */
  content: number;
  /** Of those skills too. */
  libraryTokens: number;
  promptTokens: number;
}

const WEIGHTS = { calls: 1, content: 0.1, compact: 0.05 };

/** `successes` has one entry for each task in order. The first had no skills, so it is left out. */
export function rewardOf(successes: boolean[], curations: Marks[]): Reward {
  const task = meanOrZero(successes.slice(1).map(Number));
  const calls = meanOrZero(curations.map(({ calls }) => calls.applied / Math.max(calls.made, 1)));
  const content = meanOrZero(curations.map(({ content }) => content));
  const compact = meanOrZero(curations.map(compactnessOf));
  const total =
    task + WEIGHTS.calls * calls + WEIGHTS.content * content + WEIGHTS.compact * compact;
  return { task, calls, content, compact, total };
}

export function byTerm<Value>(figureOf: (term: RewardTerm) => Value): Record<RewardTerm, Value> {
  const entries = REWARD_TERMS.map((term) => [term, figureOf(term)]);
  return Object.fromEntries(entries);
}

/** For the rollouts of one group. Dividing by their deviation would blow up small differences. */
export function advantagesOf(rewards: Pick<Reward, 'total'>[]): number[] {
  const totals = rewards.map(({ total }) => total);
  // Measured from one of them, so that equal rewards give exactly zero.
  const gaps = totals.map((total) => total - (totals[0] ?? 0));
  const mean = meanOf(gaps);
  return gaps.map((gap) => gap - mean);
}

const compactnessOf = ({ libraryTokens, promptTokens }: Marks) =>
  Math.max(1 - libraryTokens / promptTokens, 0);

const meanOrZero = (values: number[]) => (values.length > 0 ? meanOf(values) : 0);
