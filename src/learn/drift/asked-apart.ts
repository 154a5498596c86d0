import { share, tally } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';
import type { Trace } from '../actions/trace.ts';

/** A word sets runs apart if it recurs in their requests, and is rare in those of the others. */
const TELLING = { times: 3, share: 1 / 3, elsewhere: 0.1 };
const MOSTLY = 0.8;

/** Different requests are different habits, even where one stopped as the other began. */
export function areAskedApart(some: readonly Trace[], others: readonly Trace[]): boolean {
  return hasOwnWords(some, others) || hasOwnWords(others, some);
}

function hasOwnWords(runs: readonly Trace[], others: readonly Trace[]): boolean {
  const least = Math.max(TELLING.times, TELLING.share * runs.length);
  const telling = tally(runs.flatMap(wordsOf))
    .filter(([, times]) => times >= least)
    .map(([word]) => word)
    .filter((word) => share(others, (run) => run.terms.has(word)) <= TELLING.elsewhere);
  return share(runs, (run) => telling.some((word) => run.terms.has(word))) >= MOSTLY;
}

/** Single words, less the programs: "release it with pnpm" says how, and asks for nothing new. */
function wordsOf(run: Trace): string[] {
  const programs = [...run.keys].flatMap((key) => terms(key.split(' ')[0] ?? ''));
  return [...run.terms].filter((word) => !word.includes(' ') && !programs.includes(word));
}
