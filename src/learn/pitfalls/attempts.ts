import type { Action, Call, Episode } from '../../episode/episode.ts';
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

// This only picks the line to quote and raises a suspicion. What the agent did next decides.
const TROUBLE = new RegExp(
  [
    "\\b(error|fatal|failed|illegal|invalid|unknown|unrecogni[sz]ed|unexpected|denied|cannot|can't",
    'could not|unable|missing|refused|not (found|recogni[sz]ed|a |installed|permitted|supported)',
    'no (such|module|matches|rule))\\b|\\w(Error|Exception)\\b|错误|錯誤|失败|失敗|找不到|无法|無法',
  ].join('|'),
  'i',
);
const NO_TROUBLE = /\b(0|no|without) (errors?|fail)|--?\S*error/gi;
/** Output of a call that seems to have worked is suspect only near its start. */
const SUSPECT_LINES = 3;

/** The attempts of each episode, in order. */
export function attemptsOf({ traces, commands }: History): Attempt[][] {
  return traces.map(({ episode }) => {
    let editsBefore = 0;
    return episode.calls.flatMap((call) => {
      if (call.status === 'refused' || call.status === 'blocked') return [];
      const ran = call.actions.flatMap((action) => commands.get(action) ?? asCommand(action));
      const failed = call.status === 'failed';
      const attempt = { episode, call, commands: ran, error: errorOf(call), failed, editsBefore };
      if (call.actions.some(({ kind }) => kind === 'edit' || kind === 'create')) editsBefore++;
      return ran.length ? attempt : [];
    });
  });
}

/** A tool's named arguments go wrong in the same ways as a command's flags. */
function asCommand(action: Action): Command | [] {
  if (action.kind !== 'tool' || action.general) return [];
  const args = Object.keys(action.args).map((name) => `--${name}`);
  return { wrapper: [], program: action.name, args, subcommands: [], key: action.name };
}

function errorOf({ status, output }: Call): string | undefined {
  if (!output) return undefined;
  const lines = output.split('\n').flatMap((line) => line.trim() || []);
  const candidates = status === 'failed' ? lines : lines.slice(0, SUSPECT_LINES);
  const named = candidates.find((line) => TROUBLE.test(line.replace(NO_TROUBLE, '')));
  return named ?? (status === 'failed' ? lines.at(-1) : undefined);
}

export const wentWrong = (attempt: Attempt) => attempt.failed || attempt.error !== undefined;

/** An error without what changes from one time to the next. */
export function signatureOf(error: string): string {
  return error
    .replace(/^\S*sh(:\d+|: line \d+)?: |^\(eval\):\d+: /, '')
    .replace(/\S*[/\\]\S+|\b\d[\d.,:]*\w*/g, '…')
    .replace(/…(\s*…)+/g, '…')
    .replace(/\s+/g, ' ')
    .slice(0, 100);
}
