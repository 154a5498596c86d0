import { rankerOf } from '../../recall/rank.ts';
import type { MinedProposal } from '../../skill/proposal.ts';
import { share, sum, tally, unique } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';
import type { Trace } from '../actions/trace.ts';
import type { Ask } from './asking.ts';
import { wasFollowed } from './order.ts';
import { patternOf } from './pattern.ts';
import type { Routine } from './routines.ts';

const FOLDS = [0, 1, 2, 3, 4];
const LEAST_FOR_CUE = 0.6;
const FEWEST_FIRINGS = 3;
const MOST_REQUESTS = 600;

/** A routine, and the skill that was written for it. */
export interface WrittenRoutine {
  routine: Routine;
  proposal: MinedProposal;
}

/** Adds each routine's figures from sessions that it was not learned from, a fifth at a time. */
export function replayed(written: WrittenRoutine[], traces: readonly Trace[]): MinedProposal[] {
  const sessions = unique(traces.map(({ episode }) => episode.session));
  const folds = new Map(sessions.map((session, i) => [session, foldAt(i)]));
  const foldOf = ({ episode }: Trace) => folds.get(episode.session);

  // A request with none of the words that ask for any routine could start none.
  const asking = new Set(written.flatMap(wordsFor));
  const mayFire = (trace: Trace) => [...trace.terms].some((term) => asking.has(term));
  const requests = traces.filter(mayFire).slice(-MOST_REQUESTS);
  const firings = FOLDS.flatMap((fold) => {
    const isHeldOut = (trace: Trace) => foldOf(trace) === fold;
    return firingsOf(written, requests.filter(isHeldOut), isHeldOut);
  });

  return written.flatMap(({ routine, proposal }) => {
    const fired = firings.filter((it) => it.routine === routine).map(({ trace }) => trace);
    const trigger = triggerFigure(routine, fired);
    // A routine that was found by a word of the request is nothing if that word does not hold.
    if (routine.pattern.cue && (trigger ?? 0) < LEAST_FOR_CUE) return [];
    const replay = { steps: stepsFigure(routine, foldOf), trigger };
    return { ...proposal, evidence: { ...proposal.evidence, replay } };
  });
}

/**
 * Deals sessions to the folds, each round starting one fold later. Dealt strictly in turn, all the
 * Fridays of five-day weeks would fall in one fold.
 */
function foldAt(place: number): number {
  return place === 0 ? 0 : (place + foldAt(Math.floor(place / FOLDS.length))) % FOLDS.length;
}

function wordsFor({ routine, proposal }: WrittenRoutine): string[] {
  const said = tally(routine.asks.flatMap(({ text }) => terms(text)));
  const intents = proposal.content.procedure.triggers.intents ?? [];
  const subjects = intents.map((parts) => parts.at(-1)).join(' ');
  return [
    ...terms(`${proposal.name} ${subjects}`),
    ...said.flatMap(([term, times]) => (times > 1 ? term : [])),
  ];
}

function triggerFigure({ pattern }: Routine, fired: Trace[]): number | undefined {
  const hitRate = (traces: Trace[]) => share(traces, (trace) => wasFollowed(pattern, trace));
  if (!pattern.isToolWork) return fired.length >= FEWEST_FIRINGS ? hitRate(fired) : undefined;
  // A later turn leans on what was looked up before, and so is easier to foresee than a first.
  const openers = fired.filter(({ episode }) => episode.position === 0);
  const figures = [fired, ...(openers.length ? [openers] : [])];
  // A whole plan is at stake here, so a few lucky hits must not pass: one miss is counted in.
  return Math.min(...figures.map((it) => (hitRate(it) * it.length) / (it.length + 1)));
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

function firingsOf(written: WrittenRoutine[], heldOut: Trace[], isHeldOut: (t: Trace) => boolean) {
  const known = (asks: Ask[]) => asks.filter((ask) => !isHeldOut(ask.trace)).map((ask) => ask.text);
  const recall = rankerOf(
    written.map(({ routine, proposal: { name, kind, content } }) => ({
      id: name,
      // The skill's text quotes requests from every fold, so only its name and intents count.
      skill: { name, kind, description: '', state: 'active', version: 1, path: '' },
      body: '',
      procedure: { ...content.procedure, steps: [], parameters: [] },
      requests: known(routine.asks),
      counterRequests: known(routine.counterAsks),
    })),
  );
  // A habit is often asked for in the very same words.
  const firedBy = new Map(
    unique(heldOut.map(({ origin }) => origin.request)).map((request) => {
      const { decision, matches } = recall(request);
      const best = written.find(({ proposal }) => proposal.name === matches[0]?.name);
      return [request, decision === 'none' ? undefined : best?.routine];
    }),
  );
  return heldOut.flatMap((trace) => {
    const routine = firedBy.get(trace.origin.request);
    return routine ? { routine, trace } : [];
  });
}
