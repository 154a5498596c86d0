import { chmodSync, mkdirSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { OwnerCache } from '../library/layers/owner-cache.ts';
import type { Progress } from '../library/requests.ts';
import type { Workspace } from '../library/workspace.ts';
import type { Environment } from '../text/environment.ts';
import { messageOf, WontedError } from '../text/error.ts';
import { expandHome } from '../text/file.ts';

export interface OpenOptions {
  /** Where all state is kept. The default is `WONTED_HOME`, or else `~/.wonted`. */
  home?: string;
  /** Stands in for `process.env`. */
  env?: Environment;
  /** Stands in for the clock, as `WONTED_NOW` does. */
  now?: () => Date;
  /** Told how far the download of the embedding model has come. */
  onDownload?: (progress: Progress) => void;
  /**
   * Where skills' tests run: `here`, which is the default, as jobs of the `workers` that have
   * called `jobs.start()`, or `nowhere`, so that a skill that needs them waits for review.
   */
  testsRun?: 'here' | 'workers' | 'nowhere';
}

export function placesOf(options: OpenOptions): Omit<Workspace, 'store'> {
  const { env = process.env, now = clockOf(env), onDownload } = options;
  const userHome = (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
  const home = resolve(expandHome(options.home || env.WONTED_HOME || '~/.wonted', userHome));
  makePrivateFolder(home);
  return { folder: home, home, userHome, env, now, cache: new OwnerCache(), onDownload };
}

function clockOf({ WONTED_NOW: fixed }: Environment): () => Date {
  if (!fixed) return () => new Date();
  if (Number.isNaN(Date.parse(fixed))) {
    throw new WontedError('bad-setting', 'WONTED_NOW must be an ISO time, like 2027-01-31T09:00Z.');
  }
  return () => new Date(fixed);
}

/** A folder that already holds something keeps its mode. All that Wonted puts there is private. */
function makePrivateFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    if (readdirSync(path).length === 0) chmodSync(path, 0o700);
  } catch (cause) {
    const message = `Cannot use ${path} as Wonted's home: ${messageOf(cause)}`;
    throw new WontedError('bad-setting', message, { cause });
  }
}
