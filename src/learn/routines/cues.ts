import { count, groupByEach, logChoose, maxBy, tally } from '../../text/tally.ts';
import type { Trace } from '../actions/trace.ts';

const FEWEST_HITS = 3;
const LEAST_PRECISION = 0.6;
/** A larger project has more words that look telling by chance, so the bar rises with its size. */
const MOST_BY_CHANCE = 0.25;

/** The typed requests of a project, by the terms in them. */
export interface Requests {
  all: Trace[];
  byTerm: Map<string, Trace[]>;
}

export function requestsOf(traces: readonly Trace[]): Requests {
  const all = traces.filter((trace) => trace.terms.size > 0);
  return { all, byTerm: groupByEach(all, (trace) => trace.terms) };
}

/** The terms of a request that the core action follows far more often than chance would have it. */
export function cuesOf(core: string, runs: readonly Trace[], requests: Requests): string[] {
  const hasCore = (trace: Trace) => trace.keys.has(core);
  const withCore = count(requests.all, hasCore);
  const { length } = requests.all;

  return [...new Set(runs.flatMap((run) => [...run.terms]))].filter((term) => {
    const asked = requests.byTerm.get(term) ?? [];
    if (asked.length < FEWEST_HITS) return false;
    const hits = count(asked, hasCore);
    if (hits < FEWEST_HITS || hits < LEAST_PRECISION * asked.length) return false;
    const isAboveChance = hits / asked.length > withCore / length;
    return (
      isAboveChance && chanceOf(hits, asked.length, withCore, length) <= MOST_BY_CHANCE / length
    );
  });
}

/** The chance of exactly `hits` marked items among `drawn`, when `marked` of `all` are marked. */
function chanceOf(hits: number, drawn: number, marked: number, all: number): number {
  const ways = logChoose(marked, hits) + logChoose(all - marked, drawn - hits);
  return Math.exp(ways - logChoose(all, drawn));
}

/** The action that goes with a term most closely: often where it is said, and seldom elsewhere. */
export function actionBehind(term: string, { all, byTerm }: Requests): string | undefined {
  const together = tally((byTerm.get(term) ?? []).flatMap((trace) => actionsOf(trace)));
  return maxBy(together, ([key, n]) => n ** 2 / count(all, (trace) => trace.keys.has(key)))?.[0];
}

function actionsOf({ moves }: Trace): string[] {
  const particular = moves.filter(
    ({ role }) => role !== 'skill' && role !== 'aside' && role !== 'setup',
  );
  // Effects come first, so that they win a tie with the look that goes before them.
  particular.sort((a, b) => Number(a.role === 'look') - Number(b.role === 'look'));
  return [...new Set(particular.map(({ key }) => key))];
}
