import type { RewardTerm, TrainingStep } from '../../library/api/training.ts';
import { meanOf } from '../../text/tally.ts';

export interface Point {
  step: number;
  value: number;
}

/** Of the warm start, whose steps have no reward. */
export function lossCurve(steps: TrainingStep[]): Point[] {
  return steps.flatMap(({ step, loss, reward }) => (reward ? [] : { step, value: loss }));
}

export function rewardCurve(steps: TrainingStep[], term: RewardTerm): Point[] {
  return steps.flatMap(({ step, reward }) => (reward ? { step, value: reward[term] } : []));
}

/** Each step has other groups, so a single one says little. */
export const SMOOTHED_OVER = 5;

/** For each value, the mean of the latest few up to it. */
export function smoothed(values: number[]): number[] {
  return values.map((_, at) => meanOf(values.slice(Math.max(at + 1 - SMOOTHED_OVER, 0), at + 1)));
}
