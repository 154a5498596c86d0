import { type Command, isUtility } from '../actions/command.ts';
import { looks, setupKey } from '../actions/roles.ts';
import { type Attempt, wentWrong } from './attempts.ts';
import type { Recovery, Suspect } from './remedy.ts';

/** What was run between a failure and the same action passing. */
export function detoursOf(suspect: Suspect, later: Attempt[]): Recovery[] {
  const { key: subject, program } = suspect.failing;
  if (isUtility(program)) return [];
  const isRetry = (command: Command) => command.key === subject;
  const passAt = later.findIndex((attempt) => commandsThatWorked(attempt).some(isRetry));
  const pass = later[passAt];
  if (!pass) return [];

  const between = [
    ...later.slice(0, passAt).flatMap((attempt) => (attempt.failed ? [] : attempt.commands)),
    ...pass.commands.slice(0, pass.commands.findIndex(isRetry)),
  ];
  return between.flatMap((fix) => {
    const word = isRetry(fix) ? undefined : remedyWord(fix);
    return word ? { ...suspect, kind: 'run' as const, subject, word, fix } : [];
  });
}

/** The last command of a line sets its exit code, whatever the output seems to say. */
function commandsThatWorked(attempt: Attempt): Command[] {
  if (!wentWrong(attempt)) return attempt.commands;
  return attempt.call.status === 'ok' ? attempt.commands.slice(-1) : [];
}

/** How a command is known as a remedy. For `rm` and its like, the target is the point. */
export function remedyWord(command: Command): string | undefined {
  if (isUtility(command.program)) return setupKey(command);
  return looks(command.key) ? undefined : command.key;
}
