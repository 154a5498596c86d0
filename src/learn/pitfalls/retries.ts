import { type Command, isFlag, isUtility } from '../actions/command.ts';
import { isSteadyFolder } from '../actions/places.ts';
import { type Attempt, wentWrong } from './attempts.ts';
import { formOf, isNamedIn, type Recovery, type Remedy, type Suspect } from './remedy.ts';

const NEXT_CALLS = 4;
const FILTER = /^(head|tail|grep)$/;

/** What changed in the next try that worked. With no edit between, the command was at fault. */
export function retriesOf(suspect: Suspect, later: Attempt[]): Recovery[] {
  for (const retry of later.slice(0, NEXT_CALLS)) {
    const fix = wentWrong(retry) ? undefined : standIn(suspect, retry);
    if (fix) return changesOf(suspect, fix).map((remedy) => ({ ...suspect, ...remedy, fix }));
  }
  return [];
}

/** The command of a later call that does the job of the failing one. */
function standIn({ failure, failing }: Suspect, retry: Attempt): Command | undefined {
  const twin = retry.commands.find((command) => isTwin(command, failing));
  if (twin) return twin;

  // A program that the error itself names is given up for whatever comes next.
  const isLook = isUtility(failing.program);
  const isBlamed = failure.failed && !isLook && isNamedIn(failure.error, failing.lead);
  const hasSameFile = retry.commands.some((command) => shareAFile(command, failing));
  if (!isBlamed && !hasSameFile) return undefined;
  const tried = new Set(failure.commands.map((command) => command.key));
  return retry.commands.findLast(
    ({ key, program }) => !tried.has(key) && (isLook ? !FILTER.test(key) : !isUtility(program)),
  );
}

/** The same action, the same arguments to another program, or a hyphen in place of a space. */
function isTwin(a: Command, b: Command): boolean {
  const hyphenated = ({ program, args }: Command) => [program, ...args].join('-');
  const haveSameArgs = a.args.length > 0 && a.args.join(' ') === b.args.join(' ');
  return a.key === b.key || haveSameArgs || hyphenated(a) === hyphenated(b);
}

function shareAFile(a: Command, b: Command): boolean {
  const isFile = (word: string) => /\w[/.]\w/.test(word) && !isFlag(word);
  const files = [b.program, ...b.args].filter(isFile);
  return [a.program, ...a.args].some((word) => files.includes(word));
}

function changesOf(suspect: Suspect, fix: Command): Remedy[] {
  const { failure, failing } = suspect;
  const isSameAction = fix.key === failing.key;
  if (isSameAction && fix.folder !== failing.folder) return moveTo(fix.folder ?? '.', suspect);

  const [before, after] = [formOf(failing), formOf(fix)];
  const remedies = (kind: Remedy['kind'], words: string[]) =>
    words.map((word) => ({ kind, word, subject: subjectFor(word, suspect) }));
  const isLook = isUtility(failing.program);
  const dropped = before.filter((word) => !after.includes(word));
  if (dropped.length > 0 || isLook || !isSameAction) {
    // A look that is followed by another look is just reading on, unless the error says otherwise.
    const isFault = (word: string) => (failure.failed && !isLook) || isNamedIn(failure.error, word);
    return remedies('drop', dropped.filter(isFault));
  }
  // `uv run` and `uv run --frozen` are one remedy, known by their first word.
  const isInsideWrapper = (word: string) => !word.endsWith('=') && fix.wrapper.includes(word, 1);
  const added = after.filter((word) => !before.includes(word) && !isInsideWrapper(word));
  return remedies('add', added);
}

/** A flag belongs to an action. A wrapper that the shell cannot find fails whatever it wraps. */
function subjectFor(word: string, { failure: { error }, failing }: Suspect): string {
  if (isFlag(word)) return failing.key;
  const isMissing = isNamedIn(error, word) && !isNamedIn(error, failing.lead);
  return word === failing.wrapper[0] && isMissing ? word : failing.lead;
}

/** In the wrong folder a line fails at its first real command. */
function moveTo(folder: string, { failure, failing }: Suspect): Remedy[] {
  const first = failure.commands.find((command) => !isUtility(command.program));
  if (failing !== first || !isSteadyFolder(folder)) return [];
  const subject = failing.key.startsWith('git ') ? failing.key : failing.lead;
  return [{ kind: 'move', subject, word: folder }];
}
