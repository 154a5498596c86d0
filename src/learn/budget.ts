import type { MinedProposal } from '../skill/proposal.ts';
import type { KnownHabit } from './guided.ts';

/** More skills than this make an agent worse, and nobody reads them. */
const MOST_IN_A_PROJECT = 15;
/** What one session counts for. A person's own words weigh most. */
const WEIGHTS = { routine: 1, pitfall: 2, preference: 10, guide: 0 };

/** The skills with the least behind them wait as candidates. */
export function withinBudget(proposals: MinedProposal[], known: readonly KnownHabit[]) {
  const dormant = new Set(
    known.flatMap(({ state, habit }) => (state === 'dormant' ? habit.key : [])),
  );
  const worth = ({ kind, evidence }: MinedProposal) => evidence.sessions * WEIGHTS[kind];
  const ready = proposals.filter(
    ({ evidence, habit }) => evidence.lacks.length === 0 && !dormant.has(habit.key),
  );
  for (const { evidence } of ready.sort((a, b) => worth(b) - worth(a)).slice(MOST_IN_A_PROJECT)) {
    evidence.lacks.push(`a place among the project's ${MOST_IN_A_PROJECT} most useful skills`);
  }
  return proposals;
}
