import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { readBytes } from '../text/file.ts';
import { LIMITS } from '../text/limits.ts';
import type { Workplace } from './episode.ts';
import { isContainer, normalizeRemote } from './paths.ts';

/**
 * The repository that a folder lies in, as the disk has it now: its root and its remote.
 * A worktree gives its main repository. A folder that is gone, or in no repository, gives nothing.
 */
export function repositoryAt(folder: string): Workplace | undefined {
  const root = isAbsolute(folder) && existsSync(folder) ? rootAbove(folder) : undefined;
  if (!root) return undefined;
  const link = readIfThere(join(root, '.git')).replace(/^gitdir: /, '');
  const own = resolve(root, link || '.git');
  const common = resolve(own, readIfThere(join(own, 'commondir')));
  const remote = remoteIn(readIfThere(join(common, 'config')));
  return {
    folder: basename(common) === '.git' ? dirname(common) : root,
    ...(remote && { remote }),
  };
}

/** A workplace from history, completed by what the disk still knows of it. */
export function locate(workplace: Workplace): Workplace {
  const repository = repositoryAt(workplace.folder);
  if (!repository) return workplace;
  return workplace.remote ? { ...repository, remote: workplace.remote } : repository;
}

/** A home folder that is kept in git does not make one project of all that it holds. */
export function rootAbove(folder: string): string | undefined {
  if (isContainer(folder) || dirname(folder) === folder) return undefined;
  return existsSync(join(folder, '.git')) ? folder : rootAbove(dirname(folder));
}

function remoteIn(config: string): string | undefined {
  const remotes = config.split(/^[ \t]*\[/m).filter((section) => section.startsWith('remote "'));
  const section = remotes.find((remote) => remote.startsWith('remote "origin"')) ?? remotes[0];
  const url = /^[ \t]*url *= *"?([^"\s]+)/m.exec(section ?? '')?.[1];
  return url && normalizeRemote(url);
}

function readIfThere(path: string): string {
  try {
    return readBytes(path, LIMITS.hostConfig).toString().trim();
  } catch {
    return '';
  }
}
