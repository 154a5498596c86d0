import { randomUUID } from 'node:crypto';
import { chmodSync, existsSync, readlinkSync, renameSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Rule } from '../../sandbox/job.ts';
import type { Bounds } from './bounds.ts';
import { contains, foldersBetween, isLink, realPath } from './paths.ts';
import { isPlainGit, obeyedByGit, partsOf } from './repositories.ts';

/** Keeps one command from what would take effect outside the sandbox later. */
export interface Guards {
  rules: Rule[];
  /** A sandbox can only guard what exists. This renames what the command made, and says so. */
  setAsideNew(): string[];
}

/** `approved` are the paths that the user has opened to this command. */
export function guardsOf(bounds: Bounds, approved: string[]): Guards {
  const { root } = bounds;
  const isGuarded = (path: string) => contains(root, path) && !approved.includes(path);
  // To approve a folder above the workspace lifts no guard within it.
  const isLifted = (path: string) =>
    approved.some((it) => !contains(it, root) && contains(it, path));
  const search = () => guardedPaths(bounds).filter((path) => isGuarded(path) && !isLifted(path));
  const paths = search();
  const before = new Map(paths.map((path) => [path, stateOf(path)]));

  const present = paths.filter(existsSync).map(realPath).filter(isGuarded);
  const hidden = bounds.hidden.filter((folder) => existsSync(folder) && isGuarded(folder));
  // A folder with a rule of its own cannot be moved away, to make room for another.
  const above = new Set([...present, ...hidden].flatMap((path) => foldersBetween(root, path)));
  const rulesFor = (right: Rule['right'], all: string[]) => all.map((path) => ({ path, right }));
  return {
    rules: [
      ...rulesFor('write', [...approved, ...above].sort()),
      ...rulesFor('read', present),
      ...rulesFor('none', hidden),
      ...rulesFor('write', approved.filter(isLifted)),
    ],
    setAsideNew: () =>
      search()
        .filter((path) => ![before.get(path), 'absent'].includes(stateOf(path)))
        .filter((path) => !isPlainGit(path))
        .map((path) => setAside(root, path)),
  };
}

function guardedPaths(bounds: Bounds): string[] {
  const { root, isTooWide, obeyed, obeyedFiles } = bounds;
  const named = obeyed.filter((name) => name !== '.git').map((name) => join(root, name));
  // A home folder is too large to search, and there the user approves each command.
  const ofGit = isTooWide ? partsOf(join(root, '.git')) : obeyedByGit(bounds);
  return [...new Set([...named, ...obeyedFiles, ...ofGit])];
}

function stateOf(path: string): string {
  if (isLink(path)) return `a link to ${readlinkSync(path)}, ${existsSync(path) && realPath(path)}`;
  return existsSync(path) ? `at ${realPath(path)}` : 'absent';
}

function setAside(root: string, path: string): string {
  const name = relative(root, path);
  const parent = dirname(path);
  // Through a link that the command made, a rename could reach outside.
  if (stateOf(path) === 'absent' || !contains(root, realPath(parent))) return '';
  // The command may have locked the folder.
  chmodSync(parent, statSync(parent).mode | 0o700);
  const suffix = `.refused-${randomUUID().slice(0, 8)}`;
  renameSync(path, path + suffix);
  return `${name} needs approval (name it in "paths"), so it was renamed to ${name}${suffix}.`;
}
