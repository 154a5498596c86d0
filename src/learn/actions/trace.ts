import type { Action, Call, Episode } from '../../episode/episode.ts';
import { clauses } from '../../text/clauses.ts';
import { terms } from '../../text/tokens.ts';
import { type Command, isUtility, parseCommands, type ShellUse } from './command.ts';
import { ALL_PURPOSE, CHECK_WORD, GIT_GOALS, INTERPRETER, LOOKING_VERBS } from './conventions.ts';
import { errorsOf } from './errors.ts';
import { editsOf, isCode, keyOfPlace, placeFinder } from './places.ts';

/**
 * The part that an action can play in a routine.
 * - `effect` changes something, `check` tests or builds the work, `edit` keeps a document current.
 * - `look` only reads, and is the core of a routine only where a request asks for it.
 * - `aside` looks or prepares, and is never a core.
 */
export type Role = 'effect' | 'check' | 'edit' | 'skill' | 'look' | 'aside';

/** An action that is particular enough to be a step. */
export interface Move {
  key: string;
  role: Role;
  action: Action;
  /** Shell actions only. */
  command?: Command;
  call: Call;
  /** A check that fails has done its job, but a failed call is no model for a step's wording. */
  worked: boolean;
  episode: Episode;
}

export interface Trace {
  episode: Episode;
  moves: Move[];
  keys: Set<string>;
  /** The clauses of the request that ask for something, and all their terms. */
  asks: { text: string; terms: string[] }[];
  terms: Set<string>;
  /** The code that it edited. */
  code: string[];
  /** It did nothing but call tools of its own. */
  onlyTools: boolean;
}

/** A project's episodes with their actions made comparable. */
export interface History {
  traces: Trace[];
  commands: Map<Action, Command>;
  /** The line that names the trouble, for each call that seems to have gone wrong. */
  errors: Map<Call, string>;
}

/** A request is typed at its start. What comes after this much was most likely pasted. */
const TYPED_LENGTH = 400;
const LINK = /\[([^\]]{0,300})\]\([^)]*\)|https?:\/\/\S+/g;
const FOLDERS = /(?<![^\s(`])[@~.\w/-]*\/(?=[\w-]+\.\w)/g;

export function traceHistory(episodes: readonly Episode[]): History {
  const commands: History['commands'] = parseCommands(episodes.flatMap(shellUses));
  const errors = errorsOf(episodes);
  const placeOf = placeFinder(episodes);

  function identify(action: Action): Pick<Move, 'key' | 'role' | 'command'> | undefined {
    switch (action.kind) {
      case 'shell': {
        const command = commands.get(action);
        if (!command || action.piped || isGeneral(command)) return undefined;
        return { key: command.key, role: roleOfCommand(command), command };
      }
      case 'tool':
        return action.general ? undefined : { key: action.name, role: roleOfTool(action.name) };
      case 'skill':
        return { key: `/${action.name}`, role: 'skill' };
      case 'read':
        return undefined;
      default: {
        const place = action.path && placeOf(action.path);
        return place ? { key: keyOfPlace(place), role: 'edit' } : undefined;
      }
    }
  }

  const traces = episodes.map((episode) => {
    const moves: Move[] = [];
    for (const call of episode.calls) {
      if (call.status === 'refused' || call.status === 'blocked') continue;
      const worked = call.status !== 'failed' && !errors.has(call);
      for (const action of call.actions) {
        const identity = identify(action);
        if (!identity || (call.status === 'failed' && identity.role !== 'check')) continue;
        moves.push({ ...identity, action, call, worked, episode });
      }
    }
    return traceOf(episode, moves);
  });
  return { traces, commands, errors };
}

export function traceOf(episode: Episode, moves: Move[]): Trace {
  const typed = episode.request
    .slice(0, TYPED_LENGTH)
    .replace(LINK, withoutValues)
    .replace(FOLDERS, '');
  const asks = clauses(typed)
    .filter((clause) => !clause.negated)
    .map(({ text }) => ({ text, terms: terms(text) }));
  return {
    episode,
    moves,
    keys: new Set(moves.map((move) => move.key)),
    asks,
    terms: new Set(asks.flatMap((ask) => ask.terms)),
    onlyTools: episode.calls.every(({ actions }) => actions.every(({ kind }) => kind === 'tool')),
    code: editsOf(episode)
      .map((edit) => edit.path)
      .filter(isCode),
  };
}

/** A link's host and numbers are one-off values, but `actions/runs` says what is asked for. */
function withoutValues(link: string, label: string | undefined): string {
  const text = label ?? link;
  if (!URL.canParse(text)) return text;
  const kinds = new URL(text).pathname.matchAll(/([a-z]+)\/\d+/g);
  return [...kinds].map(([, kind]) => kind).join(' ');
}

function shellUses({ calls, session }: Episode): ShellUse[] {
  return calls.flatMap((call) => {
    let folder: string | undefined;
    return call.actions.flatMap((action) => {
      if (action.kind !== 'shell') return [];
      const [program, target = ''] = action.words;
      if (program === 'cd')
        folder = /^\w[\w./-]*$/.test(target) ? target.replace(/\/$/, '') : undefined;
      return { action, folder, session };
    });
  });
}

function isGeneral({ program, key, args }: Command): boolean {
  const isInlineCode = INTERPRETER.test(key) && !args.includes('--test');
  const asksForHelp = args.includes('--help') || args[0] === '--version';
  return isUtility(program) || isInlineCode || asksForHelp || !/^[\w.]/.test(key);
}

export function wordsOfKey(key: string): string[] {
  return key
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);
}

function roleOfCommand({ key, subcommands, args }: Command): Role {
  if (/^git\b/.test(key)) return GIT_GOALS.has(subcommands[0] ?? '') ? 'effect' : 'aside';
  const words = wordsOfKey(key);
  if (words.some((word) => LOOKING_VERBS.has(word))) return 'look';
  if (words.some((word) => CHECK_WORD.test(word)) || args.includes('--test')) return 'check';
  const isRawRequest = ALL_PURPOSE.has(words[0] ?? '') || /^\w+ api( graphql)?$/.test(key);
  return isRawRequest ? 'look' : 'effect';
}

function roleOfTool(name: string): Role {
  const words = wordsOfKey(name.split('__').at(-1) ?? name);
  return words.some((word) => LOOKING_VERBS.has(word)) ? 'look' : 'effect';
}
