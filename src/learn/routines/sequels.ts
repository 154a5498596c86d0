import { count, groupBy, maxBy } from '../../text/tally.ts';
import type { Trace } from '../actions/trace.ts';
import { ROUTINE_BAR } from '../evidence.ts';
import type { Routine } from './routines.ts';

const LEAST_SHARE = 0.25;

/** Finds the request that keeps following another, like review feedback after a pull request. */
export function linkSequels(routines: Routine[], traces: readonly Trace[]): void {
  const nextOf = new Map<Trace, Trace | undefined>();
  for (const session of groupBy(traces, ({ episode }) => episode.session).values()) {
    for (const [i, trace] of session.entries()) nextOf.set(trace, session[i + 1]);
  }

  for (const first of routines.filter(({ pattern }) => pattern.role !== 'edit')) {
    const afterwards = new Set(first.runs.map((run) => nextOf.get(run)));
    const enough = Math.max(ROUTINE_BAR.episodes, LEAST_SHARE * first.runs.length);
    const sequels = routines
      .filter((routine) => routine !== first)
      .map((routine) => ({ routine, times: count(routine.asks, (it) => afterwards.has(it.trace)) }))
      .filter(({ times }) => times >= enough);
    first.next = maxBy(sequels, ({ times }) => times);
  }
}
