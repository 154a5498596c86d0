import { groupBy } from '../../text/tally.ts';
import { wordsOfKey } from '../actions/roles.ts';
import { type Move, type Trace, withMoves } from '../actions/trace.ts';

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
    const isLink = (move: Move) => asked.has(move.key);
    const first = session.find((trace) => trace.moves.some(isLink));
    const links = session.flatMap((trace) => trace.moves.filter(isLink));
    return first ? withMoves(first, links) : [];
  });
}

/** What the person's own slash command has the agent do is that command's, and needs no twin. */
export function withoutCommandWork(trace: Trace): Trace {
  if (trace.origin.start !== 'command') return trace;
  // Checks and looks are the same habit whichever command led to them.
  const moves = trace.moves.filter(({ role }) => role !== 'effect' && role !== 'edit');
  return withMoves(trace, moves);
}
