import type { Progress } from '../library/requests.ts';

const LABELS = {
  reading: 'Reading files',
  mining: 'Looking for habits in projects',
  downloading: 'Downloading the embedding model',
};
const BAR_WIDTH = 20;
const CLEAR_LINE = '\r\u001b[K';

/** One line on stderr that rewrites itself. A log or a pipe gets none. */
export function showProgress({ stage, done, total }: Progress): void {
  rewriteLine(`${LABELS[stage]}  ${done}/${total}`);
}

export function showDownload({ stage, done, total }: Progress): void {
  const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '-');
  rewriteLine(done < total ? `${LABELS[stage]}  [${bar}] ${done}/${total} MB` : '');
}

export const clearProgress = () => rewriteLine('');

function rewriteLine(line: string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  process.stderr.write(CLEAR_LINE + line.slice(0, process.stderr.columns || undefined));
}
