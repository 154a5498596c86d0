import { baseName, type Command, isFlag, isUtility } from '../actions/command.ts';
import { isSteadyFolder } from '../actions/places.ts';
import { looks, setupKey } from '../actions/roles.ts';
import type { Seen } from '../evidence.ts';
import { type Attempt, wentWrong } from './attempts.ts';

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

/** A failure and a remedy that may explain its end. Only what recurs across sessions is kept. */
export interface Recovery extends Remedy, Seen {
  failure: Attempt;
  failing: Command;
  /** The command that worked in its place, or the one that was run in between. */
  fix: Command;
}

const NEXT_CALLS = 4;
const LONGEST_DETOUR = 12;

export function recoveriesOf(attempts: readonly Attempt[]): Recovery[] {
  return attempts.flatMap((failure, i) => {
    // When a `cd` fails, the commands after it never ran.
    if (!wentWrong(failure) || /^cd\b/.test(failure.error ?? '')) return [];
    const later = attempts.slice(i + 1, i + 1 + LONGEST_DETOUR);
    return failure.commands.flatMap((failing) =>
      [...respellings(failure, failing, later), ...detours(failure, failing, later)].map(
        (found) => ({
          ...found,
          episode: failure.episode,
          failure,
          failing,
        }),
      ),
    );
  });
}

/** The words that shape a command, as opposed to those that say what it works on. */
export function formOf({ wrapper, program, subcommands, args }: Command): string[] {
  const flags = args.filter(isFlag).filter((flag) => !/^-\d+$/.test(flag));
  const named = [...wrapper, ...flags].map((word) => word.replace(/=.*/s, '='));
  return [...named, baseName(program), ...subcommands];
}

const operandsOf = ({ args, program }: Command) =>
  [program, ...args].filter((word) => /\w[/.]\w/.test(word) && !isFlag(word));

type Found = Remedy & Pick<Recovery, 'fix'>;

/** The next try that worked, with no edit in between: so the command itself was at fault. */
function respellings(failure: Attempt, failing: Command, later: Attempt[]): Found[] {
  for (const retry of later.slice(0, NEXT_CALLS)) {
    if (retry.editsBefore > failure.editsBefore) break;
    const fix = wentWrong(retry) ? undefined : standIn(failing, failure, retry);
    if (!fix) continue;
    if (fix.key === failing.key && fix.folder !== failing.folder)
      return moves(failure, failing, fix);

    const [before, after] = [formOf(failing), formOf(fix)];
    const isNamed = (word: string) => failure.error?.includes(word.replace(/^-+/, ''));
    // A wrapper that the shell cannot find fails whatever it wraps.
    const isMissing = (word: string) =>
      word === failing.wrapper[0] && isNamed(word) && !isNamed(failing.lead);
    const subjectFor = (word: string) => {
      if (isMissing(word)) return word;
      return isFlag(word) ? failing.key : failing.lead;
    };
    const dropped = before.filter((word) => !after.includes(word));
    const added = fix.key === failing.key ? after.filter((word) => !before.includes(word)) : [];
    // A look that is followed by another look is just reading on, unless the error says otherwise.
    const isFault = (word: string) =>
      (failure.failed && !isUtility(failing.program)) || isNamed(word);
    return [
      ...dropped.filter(isFault).map((word) => ({ kind: 'drop' as const, word })),
      ...(dropped.length || isUtility(failing.program) ? [] : withoutWrapperWords(added, fix)).map(
        (word) => ({
          kind: 'add' as const,
          word,
        }),
      ),
    ].map((remedy) => ({ ...remedy, subject: subjectFor(remedy.word), fix }));
  }
  return [];
}

/** In the wrong folder a line fails at its first real command. */
function moves(failure: Attempt, failing: Command, fix: Command): Found[] {
  const first = failure.commands.find((command) => !isUtility(command.program));
  const word = fix.folder ?? '.';
  if (failing !== first || !isSteadyFolder(word)) return [];
  const subject = failing.key.startsWith('git ') ? failing.key : failing.lead;
  return [{ kind: 'move', subject, word, fix }];
}

/** `uv run` and `uv run --frozen` are one remedy, known by their first word. */
const withoutWrapperWords = (words: string[], { wrapper }: Command) =>
  words.filter((word) => word.endsWith('=') || !wrapper.slice(1).includes(word));

/** The command of a later call that does the job of the failing one. */
function standIn(failing: Command, failure: Attempt, retry: Attempt): Command | undefined {
  const operands = operandsOf(failing);
  const sharesOperand = (command: Command) =>
    operandsOf(command).some((word) => operands.includes(word));
  const hyphenated = ({ program, args }: Command) => [program, ...args].join('-');
  const isTwin = (command: Command) =>
    command.key === failing.key ||
    hyphenated(command) === hyphenated(failing) ||
    (command.args.length > 0 && command.args.join(' ') === failing.args.join(' '));

  const twin = retry.commands.find(isTwin);
  if (twin) return twin;
  // A program that the error itself names is given up for whatever comes next.
  const isBlamed =
    failure.failed && !isUtility(failing.program) && failure.error?.includes(failing.lead);
  if (!isBlamed && !retry.commands.some(sharesOperand)) return undefined;
  const tried = new Set(failure.commands.map((command) => command.key));
  const fresh = retry.commands.filter((command) => !tried.has(command.key));
  const isFit = (command: Command) =>
    isUtility(failing.program)
      ? !/^(head|tail|grep)$/.test(command.key)
      : !isUtility(command.program);
  return fresh.findLast(isFit);
}

/** What was run between a failure and the same action passing. */
function detours(failure: Attempt, failing: Command, later: Attempt[]): Found[] {
  if (isUtility(failing.program)) return [];
  const isRetry = (command: Command) => command.key === failing.key;
  // The last command of a line sets its exit code, whatever the output seems to say.
  const passes = (attempt: Attempt) =>
    wentWrong(attempt)
      ? attempt.call.status === 'ok' && attempt.commands.slice(-1).some(isRetry)
      : attempt.commands.some(isRetry);
  const passAt = later.findIndex(passes);
  const pass = later[passAt];
  // After an edit there is no telling what made it pass.
  if (!pass || pass.editsBefore > failure.editsBefore) return [];

  const between = [
    ...later.slice(0, passAt).flatMap((attempt) => (attempt.failed ? [] : attempt.commands)),
    ...pass.commands.slice(0, pass.commands.findIndex(isRetry)),
  ];
  return between.flatMap((fix) => {
    const word = isRetry(fix) ? undefined : remedyWord(fix);
    return word ? { kind: 'run' as const, subject: failing.key, word, fix } : [];
  });
}

/** How a command is known as a remedy. For `rm` and its like, the target is the point. */
export function remedyWord(command: Command): string | undefined {
  if (isUtility(command.program)) return setupKey(command);
  return looks(command.key) ? undefined : command.key;
}
