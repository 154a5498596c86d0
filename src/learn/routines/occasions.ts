import type { Occasion } from '../../skill/proposal.ts';
import { groupBy, groupByEach } from '../../text/tally.ts';
import type { Trace } from '../actions/trace.ts';
import type { Routine } from './routines.ts';

/** For each routine: when it was asked for, and after what work. */
export function occasionsAmong(
  names: ReadonlyMap<Routine, string>,
  traces: readonly Trace[],
): (routine: Routine) => Occasion[] {
  const turns = traces.filter(({ episode }) => episode.start !== 'delegation');
  const before = new Map<string, Trace | undefined>();
  for (const session of groupBy(turns, ({ episode }) => episode.session).values()) {
    for (const [i, { episode }] of session.entries()) before.set(episode.id, session[i - 1]);
  }
  const doneIn = groupByEach(names, ([{ runs }]) => runs.map(({ episode }) => episode.id));

  return ({ asks }) =>
    asks.map(({ trace: { origin } }) => {
      const earlier = before.get(origin.id);
      return {
        at: origin.at ? Date.parse(origin.at) : undefined,
        afterEdits: earlier && earlier.edited.length > 0,
        afterSkills: earlier && doneIn.get(earlier.episode.id)?.map(([, name]) => name),
      };
    });
}
