import { baseName, type Command, isFlag } from '../actions/command.ts';
import type { Seen } from '../evidence.ts';
import type { Attempt } from './attempts.ts';

/**
 * One explanation of how a failure was got past.
 * - `drop`: the command was run again, or another in its place, without `word`.
 * - `add`: it was run again with `word`.
 * - `move`: it was run again in the folder `word`.
 * - `run`: the command `word` was run, and then the same one passed.
 */
export interface Remedy {
  kind: 'drop' | 'add' | 'move' | 'run';
  /** The program or action that fails. */
  subject: string;
  word: string;
}

/** One command of a call that went wrong. It may or may not be the one at fault. */
export interface Suspect extends Seen {
  failure: Attempt;
  failing: Command;
}

/** A suspect, and a remedy that may explain the recovery. Only what recurs is kept. */
export interface Recovery extends Suspect, Remedy {
  /** The command that worked in its place, or the one that was run in between. */
  fix: Command;
}

export const pitfallKey = ({ kind, subject, word }: Remedy) => `pitfall:${subject}:${kind}:${word}`;

/** The words that shape a command, as opposed to those that say what it works on. */
export function formOf({ wrapper, program, subcommands, args }: Command): string[] {
  const flags = args.filter(isFlag).filter((flag) => !/^-\d+$/.test(flag));
  const named = [...wrapper, ...flags].map((word) => word.replace(/=.*/s, '='));
  return [...named, baseName(program), ...subcommands];
}

/** The names by which a command can be the subject of a remedy. */
export const subjectsOf = ({ key, lead, wrapper }: Command) => [key, lead, ...wrapper.slice(0, 1)];

/** Whether a command still has the fault that the remedy puts right. */
export function needs({ kind, subject, word }: Remedy, command: Command): boolean {
  if (!subjectsOf(command).includes(subject)) return false;
  if (kind === 'move') return (command.folder ?? '.') !== word;
  return kind === 'run' || formOf(command).includes(word) === (kind === 'drop');
}

export const isNamedIn = (error: string | undefined, word: string) =>
  error?.includes(word.replace(/^-+/, '')) ?? false;
