import { type Trace, withMoves } from '../actions/trace.ts';
import { jobOf } from './job.ts';

/** For each trace that the person's next request corrected, the trace of that request. */
export function correctionsIn(traces: readonly Trace[]): Map<Trace, Trace> {
  const corrections = new Map<Trace, Trace>();
  const lastOf = new Map<string, Trace>();
  for (const trace of traces.filter(({ episode }) => episode.start !== 'delegation')) {
    const earlier = lastOf.get(trace.episode.session);
    const isAnswer = earlier?.episode.outcome === 'corrected' && earlier.episode.correction;
    if (earlier && isAnswer) corrections.set(earlier, trace);
    lastOf.set(trace.episode.session, trace);
  }
  return corrections;
}

/** Joins corrected work with its corrections, to give the runs that the person wanted. */
export function asCorrected(traces: readonly Trace[]): Trace[] {
  const corrections = correctionsIn(traces);
  const answers = new Set(corrections.values());
  function wanted(first: Trace): Trace {
    let run = first;
    for (let next = corrections.get(first); next; next = corrections.get(next)) {
      run = joined(run, next);
    }
    return run;
  }
  return traces.filter((trace) => !answers.has(trace)).map(wanted);
}

/** A step that was done again in another way takes the place of the first try. */
function joined(first: Trace, correction: Trace): Trace {
  const redone = new Set(correction.moves.map(({ key }) => jobOf(key)));
  const isRedone = ({ key }: { key: string }) => redone.has(jobOf(key));
  const place = first.moves.findIndex(isRedone);
  const kept = first.moves.filter((move) => !isRedone(move));
  const moves = kept.toSpliced(place < 0 ? kept.length : place, 0, ...correction.moves);
  // A run that the person has put right is their own, whichever skill began it.
  const episode = { ...first.episode, guidedBy: redone.size > 0 ? [] : first.episode.guidedBy };
  const ownMoves = moves.map((move) => ({ ...move, episode }));
  return withMoves({ ...first, episode }, ownMoves);
}
