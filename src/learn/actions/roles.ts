import { groupBy, share } from '../../text/tally.ts';
import { type Command, isFlag, isUtility } from './command.ts';
import {
  ALL_PURPOSE,
  CHANGES_THINGS,
  CHECK_WORD,
  GIT_GOALS,
  INTERPRETER,
  LOOKING_VERBS,
  SHIPPING_WORD,
} from './conventions.ts';
import type { Move, Trace } from './trace.ts';
import { isOneOff } from './values.ts';

/**
 * The part that an action can play in a routine.
 * - `effect` changes something, `check` tests or builds the work, `edit` keeps a document current.
 * - `look` only reads, and is the core of a routine only where it is what a task starts from.
 * - `setup` is a shell utility that always has the same target, like `source .venv/bin/activate`.
 * - `aside` looks or prepares, and is never a core.
 */
export type Role = 'effect' | 'check' | 'edit' | 'skill' | 'look' | 'setup' | 'aside';

/** The share of its uses in which an unknown command must look like a check. */
const USED_AS_CHECK = 0.7;

export function wordsOfKey(key: string): string[] {
  return key
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d\u00c0-\uffff]+/)
    .filter(Boolean);
}

export const looks = (key: string) => wordsOfKey(key).some((word) => LOOKING_VERBS.has(word));

/** Of use in any task, or only a question about the program itself. */
export function isGeneral({ program, key, args }: Command): boolean {
  const isInlineCode = INTERPRETER.test(key) && !args.includes('--test');
  const asksForHelp = args.includes('--help') || args[0] === '--version';
  return isUtility(program) || isInlineCode || asksForHelp || !/^[\w.]/.test(key);
}

export function roleOfCommand({ key, args }: Command): Role {
  if (/^git( |$)/.test(key)) return GIT_GOALS.has(key.slice('git '.length)) ? 'effect' : 'aside';
  // `npm version` only looks, but `npm version patch` does not.
  if (looks(key)) return / version\b/.test(key) && args.length > 1 ? 'effect' : 'look';
  const words = wordsOfKey(key);
  if (words.some((word) => CHECK_WORD.test(word)) || args.includes('--test')) return 'check';
  return isRawRequest(key) ? 'look' : 'effect';
}

export const isRawRequest = (key: string) =>
  ALL_PURPOSE.has(key.split(' ')[0] ?? '') || /^\w+ api( graphql)?$/.test(key);

export const roleOfTool = (name: string): Role =>
  looks(name.split('__').at(-1) ?? name) ? 'look' : 'effect';

/**
 * A checker's name need not say what it is. It shows in how it is used: side by side with known
 * checks, or on the very files that were just edited.
 */
export function recogniseChecks(traces: readonly Trace[]): void {
  const unknown = traces.flatMap(({ moves, edited }) =>
    moves.flatMap((move, at) => {
      if (move.role !== 'effect' || !move.command || SHIPPING_WORD.test(move.key)) return [];
      const near = moves.slice(Math.max(0, at - 2), at + 3);
      const isBeside = near.some((other) => other.role === 'check');
      return { move, seemsCheck: isBeside || takesOneOf(edited, move) };
    }),
  );
  for (const uses of groupBy(unknown, ({ move }) => move.key).values()) {
    if (share(uses, (use) => use.seemsCheck) < USED_AS_CHECK) continue;
    for (const { move } of uses) move.role = 'check';
  }
}

const takesOneOf = (paths: string[], { command }: Move) =>
  command?.args.some((word) => /\.\w+$/.test(word) && paths.some((path) => path.endsWith(word)));

/** How a utility that changes things is known: by its target, if that is a steady one. */
export function setupKey({ key, args }: Command): string | undefined {
  if (!CHANGES_THINGS.has(key)) return undefined;
  const operand = args.find((word) => !isFlag(word) && !/^\+\w+$/.test(word));
  const target = operand?.replace(/=.*/s, '').split('/').slice(0, 2).join('/');
  const isSteady = target && !/^[/~.]?$|^[/~$]/.test(target) && !isOneOff(target);
  return isSteady ? `${key} ${target}` : undefined;
}
