import { type Trace, traceOf, wordsOfKey } from '../actions/trace.ts';
import { groupBy } from '../tally.ts';

/**
 * The skills that the person calls for by name. One that only the agent loads is the host's
 * behaviour, and no habit of theirs.
 */
export function skillsAskedFor(traces: readonly Trace[]): Set<string> {
  const asked = new Set<string>();
  for (const { episode, moves, asks } of traces) {
    const typed = ` ${asks.flatMap(({ text }) => wordsOfKey(text)).join(' ')} `;
    for (const [i, { key, role }] of moves.entries()) {
      if (role !== 'skill') continue;
      const isTyped = episode.start === 'command' && i === 0;
      if (isTyped || typed.includes(` ${wordsOfKey(key).join(' ')} `)) asked.add(key);
    }
  }
  return asked;
}

/** A chain of slash commands spans requests, so each session is one trace of its commands. */
export function chainTraces(traces: readonly Trace[], asked: ReadonlySet<string>): Trace[] {
  const sessions = groupBy(traces, ({ episode }) => episode.session);
  return [...sessions.values()].flatMap((session) => {
    const moves = session.flatMap((trace) => trace.moves).filter((move) => asked.has(move.key));
    return moves[0] ? traceOf(moves[0].episode, moves) : [];
  });
}
