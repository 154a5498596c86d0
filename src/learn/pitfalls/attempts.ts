import { type Action, type Call, type Episode, hasRun } from '../../episode/episode.ts';
import type { Command } from '../actions/command.ts';
import type { History } from '../actions/trace.ts';

/** A call that ran commands, with what its result says about them. */
export interface Attempt {
  episode: Episode;
  call: Call;
  commands: Command[];
  /** The line that names the trouble. A pipe may have hidden the exit code. */
  error?: string;
  /** It failed for certain, and not only by the look of its output. */
  failed: boolean;
  /** How many calls of the episode had edited files before it. */
  editsBefore: number;
}

/** The attempts of each episode, in order. */
export function attemptsOf({ traces, commands, errors }: History): Attempt[][] {
  return traces.map(({ episode }) => {
    let editsBefore = 0;
    return episode.calls.flatMap((call) => {
      if (!hasRun(call)) return [];
      const ran = call.actions.flatMap((action) => commands.get(action) ?? asCommand(action));
      const failed = call.status === 'failed';
      const error = errors.get(call);
      const attempt = { episode, call, commands: ran, error, failed, editsBefore };
      if (call.actions.some(({ kind }) => kind === 'edit' || kind === 'create')) editsBefore++;
      return ran.length ? attempt : [];
    });
  });
}

/** A tool's named arguments go wrong in the same ways as a command's flags. */
function asCommand(action: Action): Command | [] {
  if (action.kind !== 'tool' || action.general) return [];
  const { name } = action;
  const args = Object.keys(action.args).map((argument) => `--${argument}`);
  return { wrapper: [], program: name, args, subcommands: [], key: name, lead: name };
}

export const wentWrong = (attempt: Attempt) => attempt.failed || attempt.error !== undefined;
