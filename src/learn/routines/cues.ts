import type { Trace } from '../actions/trace.ts';
import { count, groupByEach, maxBy, tally } from '../tally.ts';

const FEWEST_HITS = 3;
const LEAST_PRECISION = 0.6;
/** In standard deviations. Hundreds of words are tried, so a few will always look telling. */
const LEAST_SURPRISE = 3;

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
  const chance = count(requests.all, hasCore) / requests.all.length;

  return [...new Set(runs.flatMap((run) => [...run.terms]))].filter((term) => {
    const asked = requests.byTerm.get(term) ?? [];
    const hits = count(asked, hasCore);
    if (hits < FEWEST_HITS || hits < LEAST_PRECISION * asked.length) return false;
    const expected = chance * asked.length;
    return hits - expected >= LEAST_SURPRISE * Math.sqrt(expected * (1 - chance));
  });
}

/** The action that goes with a term most closely: often where it is said, and seldom elsewhere. */
export function actionBehind(term: string, { all, byTerm }: Requests): string | undefined {
  const together = tally((byTerm.get(term) ?? []).flatMap((trace) => actionsOf(trace)));
  return maxBy(together, ([key, n]) => n ** 2 / count(all, (trace) => trace.keys.has(key)))?.[0];
}

function actionsOf({ moves }: Trace): string[] {
  const particular = moves.filter(({ role }) => role !== 'skill' && role !== 'aside');
  return [...new Set(particular.map(({ key }) => key))];
}
