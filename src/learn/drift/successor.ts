import type { MinedProposal } from '../../skill/proposal.ts';
import { localDayOf } from '../../text/local-time.ts';

/** When a habit changed, and in what. */
export interface HabitChange {
  at: number;
  gained: string[];
  lost: string[];
}

/** Marks a proposal as the next version of the habit with the key `from`. */
export function asSuccessor(next: MinedProposal, from: string, { at, gained, lost }: HabitChange) {
  const since = localDayOf(at);
  const differences = [
    ...(gained.length > 0 ? [`with ${gained.join(', ')}`] : []),
    ...(lost.length > 0 ? [`without ${lost.join(', ')}`] : []),
  ];
  const reason = `since ${since} it is done ${differences.join(' and ')}`;
  return { ...next, reason, habit: { ...next.habit, drift: { from, since } } };
}
