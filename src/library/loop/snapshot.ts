import { spawnSync } from 'node:child_process';
import { isAbsolute, join, resolve } from 'node:path';
import { type Episode, ranWithoutFailing } from '../../episode/episode.ts';
import { changedAt, redacted, redactedText, type Written } from '../../hook/written.ts';

const MOST_FILES = 8;
/** File times are coarse on some disks. */
const CLOCK_SLACK_MS = 100;
const GIT_TIME_LIMIT_MS = 5000;
/** Redaction cannot be trusted with a file whose every value is a secret. */
const SECRET_FILE =
  /(?:^|\/)(?:\.[^/]*(?:env|rc$|pass)|id_)|secret|credential|password|\.(?:env|pem|key|tfvars)$/i;

/** Each file that an episode wrote, and whether it wrote the whole of it. */
export function filesWrittenIn({ calls }: Episode): Map<string, boolean> {
  const written = new Map<string, boolean>();
  const ran = calls.filter(ranWithoutFailing);
  for (const action of ran.flatMap((call) => call.actions)) {
    if ((action.kind !== 'create' && action.kind !== 'edit') || !action.path) continue;
    written.set(action.path, written.get(action.path) || action.kind === 'create');
  }
  return written;
}

/** The project's files as the agent left them. One that has changed since is left out. */
export async function snapshotOf(episode: Episode, endedAt: string): Promise<Written | undefined> {
  const folder = episode.workplace?.folder;
  const written = [...filesWrittenIn(episode)].filter(([name]) => isWatched(name));
  if (!folder || written.length === 0) return undefined;

  const files: Written['files'] = [];
  for (const [name, isWhole] of written.slice(-MOST_FILES)) {
    const path = join(folder, name);
    const text = await redactedText(path);
    const time = changedAt(path) ?? Number.POSITIVE_INFINITY;
    if (text === undefined || time > Date.parse(endedAt) + CLOCK_SLACK_MS) continue;
    const earlier = isWhole ? '' : git(folder, 'cat-file', 'blob', `HEAD:./${name}`);
    if (earlier === undefined) continue;
    files.push({ path, name, changedAt: time, text, own: await newLineNumbers(earlier, text) });
  }
  if (files.length === 0) return undefined;
  return { episode: episode.id, headLog: headLogOf(folder), files };
}

function isWatched(name: string): boolean {
  const isOutside = isAbsolute(name) || name.startsWith('~') || name.split('/').includes('..');
  return !isOutside && !SECRET_FILE.test(name);
}

async function newLineNumbers(earlier: string, text: string): Promise<number[]> {
  const known = new Set((await redacted(earlier)).split('\n'));
  return text.split('\n').flatMap((line, number) => (known.has(line) ? [] : [number]));
}

function headLogOf(folder: string): Written['headLog'] {
  const found = git(folder, 'rev-parse', '--git-path', 'logs/HEAD')?.trim();
  const path = found && resolve(folder, found);
  return path ? { path, changedAt: changedAt(path) } : undefined;
}

function git(cwd: string, ...args: string[]): string | undefined {
  const options = { cwd, encoding: 'utf8', timeout: GIT_TIME_LIMIT_MS, windowsHide: true } as const;
  const { status, stdout } = spawnSync('git', args, options);
  return status === 0 ? stdout : undefined;
}
