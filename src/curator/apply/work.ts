import type { Action, Episode } from '../../episode/episode.ts';
import { hasRun } from '../../episode/episode.ts';
import { splitShell } from '../../episode/shell.ts';
import {
  type History,
  type Move,
  type Trace,
  traceHistory,
  withMoves,
} from '../../learn/actions/trace.ts';
import { actionText } from '../action-text.ts';

/** The episodes that a curation is measured against. */
export interface Work {
  /** Those that the curator was shown. Each action that ran is a move, not only the miner's. */
  seen: Trace[];
  heldOut: Trace[];
}

/** One tool or command, as the curator named it. */
export interface Mention {
  text: string;
  matches(action: Action): boolean;
}

const PLACEHOLDER = /["']?(?:<[\w -]{1,40}>|\{+\w{1,40}\}+|…|\.{3}(?!\S))["']?/g;
const GAP = '__gap__';

export function workOf(shown: Episode[], heldOut: Episode[] = []): Work {
  const sessions = new Set(shown.map(({ session }) => session));
  const history = traceHistory([...shown, ...heldOut.filter((it) => !sessions.has(it.session))]);
  const traces = history.traces.map((trace) => withMoves(trace, allMoves(trace, history)));
  return { seen: traces.slice(0, shown.length), heldOut: traces.slice(shown.length) };
}

function allMoves({ episode, moves }: Trace, { commands }: History): Move[] {
  const known = new Map(moves.map((move) => [move.action, move]));
  return episode.calls.filter(hasRun).flatMap((call) =>
    call.actions.map((action): Move => {
      const command = commands.get(action);
      const key = command?.key ?? actionText(action);
      const worked = call.status !== 'failed';
      return known.get(action) ?? { key, role: 'aside', action, command, call, worked, episode };
    }),
  );
}

/** What a step's text names: a tool, an edit, or each command of a shell line. */
export function mentionsIn(step: string, { seen }: Work): Mention[] {
  const text = step.replaceAll('`', '').trim();
  const [name = ''] = text.split('(', 1);
  const named: Mention = {
    text,
    matches: (action) => action.kind !== 'shell' && actionText(action) === name.trim(),
  };
  if (seen.some((trace) => movesFor(named, trace).length > 0)) return [named];
  const commands = splitShell(text.replace(PLACEHOLDER, GAP)).flatMap((action) =>
    action.kind === 'shell' && action.words[0] !== 'cd' ? commandMention(action.words) : [],
  );
  return commands.length > 0 ? commands : [named];
}

/** A command supports a mention that has its program, and no word that the command lacks. */
function commandMention(words: string[]): Mention {
  const fixed = words.filter((word) => !word.includes(GAP));
  return {
    text: words.join(' ').replaceAll(GAP, '…'),
    matches: (action) =>
      action.kind === 'shell' &&
      fixed[0] === words[0] &&
      fixed.every((word) => action.words.includes(word)),
  };
}

/** A mention that begins in the middle of a command, as `test` does in `npm test`, is not it. */
export function movesFor({ text, matches }: Mention, { moves }: Trace): Move[] {
  const isStart = (word?: string) => `${text} `.startsWith(`${word} `);
  return moves.filter(({ action, command }) => {
    if (!matches(action)) return false;
    return action.kind !== 'shell' || isStart(action.words[0]) || isStart(command?.program);
  });
}
