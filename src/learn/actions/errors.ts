import type { Call, Episode } from '../../episode/episode.ts';

// This only picks the line to quote and raises a suspicion. What the agent did next decides.
const TROUBLE = new RegExp(
  [
    "\\b(error|fatal|failed|illegal|invalid|unknown|unrecogni[sz]ed|unexpected|denied|cannot|can't",
    'could not|unable|missing|refused|not (found|recogni[sz]ed|a |installed|permitted|supported)',
    'no (such|module|matches|rule))\\b|\\w(Error|Exception)\\b|错误|錯誤|失败|失敗|找不到|无法|無法',
  ].join('|'),
  'i',
);
const NO_TROUBLE = /\b(0|no|without) (errors?|fail)|--?[\w-]*error|\bwarning\b.*/gi;
const SHELL_PREFIX = /^\S*sh(:\d+|: line \d+)?: |^\(eval\):\d+: /;
/** A call that may have worked is suspect only in its first lines, and in those of the shell. */
const SUSPECT_LINES = 3;

/** Finds, for each call that seems to have gone wrong, the line that says so. */
export function errorsOf(episodes: readonly Episode[]): Map<Call, string> {
  const calls = episodes.flatMap((episode) => episode.calls).filter((call) => call.output);
  // Passing tests print errors too. What a success has printed is no sign of failure.
  const noise = new Set(calls.filter(surelyWorked).flatMap(troubleLines).map(signatureOf));

  const isNews = (line: string) => !noise.has(signatureOf(line));
  const errors = new Map<Call, string>();
  const note = (call: Call, line?: string) =>
    line && errors.set(call, line.replace(SHELL_PREFIX, ''));

  for (const call of calls.filter(({ status }) => status === 'failed')) {
    note(call, troubleLines(call).find(isNews) ?? linesOf(call).at(-1));
  }
  // Whatever its words, a line that came with a failure shows one whose exit code was hidden.
  const known = new Set([...errors.values()].filter(isNews).map(signatureOf));
  const starts = new Set([...errors.values()].map(startOf));
  const isKnown = (line: string) =>
    line.length > 25 && starts.has(startOf(line)) && known.has(signatureOf(line));
  for (const call of calls.filter((it) => it.status !== 'failed' && !surelyWorked(it))) {
    note(call, troubleLines(call).find(isNews) ?? call.output.split('\n', 1).find(isKnown));
  }
  return errors;
}

const startOf = (line: string) => line.slice(0, 6);

/** After a pipe or a `;`, the exit code is only that of the last command. */
const surelyWorked = ({ status, actions }: Call) => status === 'ok' && actions.length === 1;

const linesOf = ({ output }: Call) => output.split('\n').flatMap((line) => line.trim() || []);

function troubleLines(call: Call): string[] {
  if (!TROUBLE.test(call.output)) return [];
  const isCertain = call.status === 'failed' || surelyWorked(call);
  const isSuspect = (line: string, i: number) =>
    isCertain || i < SUSPECT_LINES || SHELL_PREFIX.test(line);
  return linesOf(call).filter(
    (line, i) => isSuspect(line, i) && TROUBLE.test(line.replace(NO_TROUBLE, '')),
  );
}

/** An error without what changes from one time to the next. */
export function signatureOf(error: string): string {
  return error
    .split(/\s+/)
    .map((word) => (/[/\\]./.test(word) ? '…' : word.replace(/\b\d[\d.,:]*\w*/g, '…')))
    .join(' ')
    .replace(/…( …)+/g, '…')
    .slice(0, 100);
}
