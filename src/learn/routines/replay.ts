import { rankerOf } from '../../recall/rank.ts';
import type { MinedProposal, Replay } from '../../skill/proposal.ts';
import type { Trace } from '../actions/trace.ts';
import { share, sum, unique } from '../tally.ts';
import type { Ask } from './asking.ts';
import { wasFollowed } from './order.ts';
import { patternOf } from './pattern.ts';
import type { Routine } from './routines.ts';

const FOLDS = [0, 1, 2, 3, 4];
const MOST_REQUESTS = 600;

/** A routine, and the skill that was written for it. */
export interface Contender {
  routine: Routine;
  proposal: MinedProposal;
}

/** Tries every routine on sessions that it was not learned from, a fifth of them at a time. */
export function replay(contenders: Contender[], traces: readonly Trace[]): Map<Routine, Replay> {
  const sessions = unique(traces.map(({ episode }) => episode.session));
  const folds = new Map(sessions.map((session, i) => [session, i % FOLDS.length]));
  const foldOf = ({ episode }: Trace) => folds.get(episode.session);

  const requests = traces.filter((trace) => trace.terms.size > 0).slice(-MOST_REQUESTS);
  const firings = FOLDS.flatMap((fold) => {
    const isHeldOut = (trace: Trace) => foldOf(trace) === fold;
    return firingsOf(contenders, requests.filter(isHeldOut), isHeldOut);
  });

  return new Map(
    contenders.map(({ routine }) => {
      const own = firings.filter((firing) => firing.routine === routine);
      const right = sum(own, ({ trace }) => Number(wasFollowed(routine.pattern, trace)));
      const trigger = own.length ? right / own.length : undefined;
      return [routine, { steps: stepsFigure(routine, foldOf), trigger }];
    }),
  );
}

function stepsFigure({ pattern }: Routine, foldOf: (trace: Trace) => number | undefined): number {
  const taken = sum(FOLDS, (fold) => {
    const training = pattern.runs.filter((run) => foldOf(run) !== fold);
    if (training.length === 0) return 0;
    const learned = patternOf(pattern, training).required;
    const required = learned.filter((key) => !pattern.leftOut.includes(key));
    const heldOut = pattern.runs.filter((run) => foldOf(run) === fold);
    return sum(heldOut, (run) => share(required, (key) => run.keys.has(key)));
  });
  return taken / pattern.runs.length;
}

function firingsOf(contenders: Contender[], heldOut: Trace[], isHeldOut: (t: Trace) => boolean) {
  const known = (asks: Ask[]) => asks.filter((ask) => !isHeldOut(ask.trace)).map((ask) => ask.text);
  const recall = rankerOf(
    contenders.map(({ routine, proposal: { name, kind } }) => ({
      id: name,
      // The skill's text quotes requests from every fold, so only its name may take part.
      skill: { name, kind, description: '', state: 'active', version: 1, path: '' },
      body: '',
      requests: known(routine.asks),
      counterRequests: known(routine.counterAsks),
    })),
  );
  return heldOut.flatMap((trace) => {
    const { decision, matches } = recall(trace.origin.request);
    const fired = contenders.find(({ proposal }) => proposal.name === matches[0]?.name);
    return fired && decision !== 'none' ? { routine: fired.routine, trace } : [];
  });
}
