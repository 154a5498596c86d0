import type { Progress } from '../library/requests.ts';

const LABELS = { reading: 'Reading files', mining: 'Looking for habits in projects' };
const CLEAR_LINE = '\r\u001b[K';

/** One line on stderr that rewrites itself. A log or a pipe gets none. */
export function showProgress({ stage, done, total }: Progress): void {
  const line = `${LABELS[stage]}  ${done}/${total}`;
  rewriteLine(line.slice(0, process.stderr.columns || undefined));
}

export const clearProgress = () => rewriteLine('');

function rewriteLine(line: string): void {
  if (process.stderr.isTTY && process.env.TERM !== 'dumb') process.stderr.write(CLEAR_LINE + line);
}
