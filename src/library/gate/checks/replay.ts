import type { Replay } from '../../../skill/proposal.ts';

const MIN_REPLAYED_STEPS = 0.8;

/** Why a replay does not admit a routine, if it does not. */
export function shortfallOf({ steps }: Replay): string[] {
  if (steps >= MIN_REPLAYED_STEPS) return [];
  const [had, needed] = [steps, MIN_REPLAYED_STEPS].map((share) => Math.floor(share * 100));
  return [`work that it was not learned from had ${had}% of its steps, and it needs ${needed}%`];
}
