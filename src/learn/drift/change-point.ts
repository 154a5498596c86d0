import { share } from '../../text/tally.ts';
import type { Trace } from '../actions/trace.ts';
import { afterLearning, meets, ROUTINE_BAR } from '../evidence.ts';
import { areAskedApart } from './asked-apart.ts';

/** The old way must have held in nearly all of this many runs, or of all that there were. */
const LOOK_BACK = 20;
const OLD_WAY_HELD = 0.9;
const NEW_WAY_HOLDS = 0.8;

/**
 * The runs that established a new way: from the first of them until they met the bar for a
 * routine. There are none unless another way held before, for the same requests, and the new one
 * has held since.
 */
export function runsOfNewWay(runs: readonly Trace[], isNew: (run: Trace) => boolean): Trace[] {
  const start = startOfStreak(runs.map(isNew));
  const before = runs.slice(Math.max(0, start - LOOK_BACK), start);
  const since = runs.slice(start);
  if (share(before, (run) => !isNew(run)) < OLD_WAY_HELD) return [];
  if (share(since, isNew) < NEW_WAY_HOLDS) return [];

  const changed = since.filter(isNew);
  if (!meets(before, ROUTINE_BAR) || !meets(changed, ROUTINE_BAR)) return [];
  if (areAskedApart(before, changed)) return [];
  return changed.slice(0, changed.length - afterLearning(changed, ROUTINE_BAR).length);
}

/** The place from which on the hits outnumber the misses by most. A relapse does not move it. */
function startOfStreak(hits: boolean[]): number {
  let [lead, bestLead, start] = [0, 0, hits.length];
  for (let at = hits.length - 1; at >= 0; at--) {
    lead += hits[at] ? 1 : -1;
    if (lead > bestLead) [bestLead, start] = [lead, at];
  }
  return start;
}
