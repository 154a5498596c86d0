import { count, share } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';
import { PROSE_FILE } from '../actions/conventions.ts';
import { placeName, placeOfKey } from '../actions/places.ts';
import type { Move, Trace } from '../actions/trace.ts';
import type { Pattern } from './pattern.ts';
import { FEWEST_RUNS } from './seeds.ts';

/** A file at the root, or a place in a folder of docs or translations. */
const DOCS_PLACE = /^[^/]+$|(^|\/)(docs?|documentation|man|wiki|locales?|i18n|[\w-]+\.lproj)\//i;
const LEAST_SHARE_OF_CHANGES = 0.1;

/**
 * A file that is edited often may just be what the person is working on. It is a habit if they
 * ask for it by name, if new files keep being added there, or if it is kept in step with the code.
 */
export function isHabitOfEditing({ core, runs }: Pattern, traces: readonly Trace[]): boolean {
  const name = terms(placeName(core));
  const namesIt = (run: Trace) => name.length > 0 && name.every((term) => run.terms.has(term));
  if (count(runs, namesIt) >= Math.max(FEWEST_RUNS, runs.length / 5)) return true;

  const withCode = count(runs, (run) => run.code.length);
  const changes = count(traces, (trace) => trace.code.length);
  if (withCode < runs.length / 2 || withCode < LEAST_SHARE_OF_CHANGES * changes) return false;

  const path = placeOfKey(core);
  if (DOCS_PLACE.test(path) && (path.includes('/') || PROSE_FILE.test(path))) return true;
  const creates = (move: Move) => move.key === core && move.action.kind === 'create';
  return path.endsWith('/') && share(runs, ({ moves }) => moves.some(creates)) >= 0.7;
}
