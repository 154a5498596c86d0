import { chmodSync, type Dirent, existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { rootAbove } from '../../episode/repository.ts';
import { isFolder, textAt } from '../../text/file.ts';
import { type Bounds, hasHead } from './bounds.ts';
import { contains, isLink, realPath } from './paths.ts';

/** A commit must write to `.git`, so only those parts are guarded that can name a program. */
const GIT_PARTS = ['config', 'config.worktree', 'commondir', 'hooks', 'modules', 'worktrees'];
/** The sections and keys that `git init`, an identity and a remote need. None names a program. */
const PLAIN_SECTION = /^\[(core|user|(remote|branch) "[\w./-]+")\]$/;
const PLAIN_KEYS = new Set(
  `repositoryformatversion filemode bare logallrefupdates ignorecase precomposeunicode symlinks
  name email url fetch remote merge`.split(/\s+/),
);

/** What can make git start a program, in every repository of the workspace, however deep. */
export function obeyedByGit({ root, hidden }: Bounds): string[] {
  const found: string[] = [];
  // A command may have locked it.
  if (!entriesIn(root)) chmodSync(root, statSync(root).mode | 0o500);
  const folders = [root];
  for (const folder of folders) {
    if (hidden.includes(folder)) continue;
    const entries = entriesIn(folder);
    // It may hold a repository that git finds and this search does not.
    if (!entries && existsSync(`${folder}/.`)) found.push(folder);
    for (const entry of entries ?? []) {
      // Many file systems ignore case.
      const name = entry.name.toLowerCase();
      if (name === '.git') found.push(...partsOf(join(folder, entry.name)));
      else if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (name === 'head' && folder !== root && hasHead(folder)) {
        found.push(...partsOf(folder));
      }
    }
  }
  return found;
}

function entriesIn(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return undefined;
  }
}

/** A `.git` that is a file or a link says where the repository is. */
const isRepository = (git: string) => existsSync(git) && !isLink(git) && isFolder(git);

export function partsOf(git: string): string[] {
  return isRepository(git) ? GIT_PARTS.map((part) => join(git, part)) : [git];
}

/** Whether it is part of a new repository that starts no program. */
export function isPlainGit(path: string): boolean {
  if (isLink(path)) return false;
  if (path.endsWith('/hooks')) {
    return entriesIn(path)?.every(({ name }) => name.endsWith('.sample')) ?? false;
  }
  if (!path.endsWith('/config') || !statSync(path).isFile()) return false;
  const lines = textAt(path).split('\n');
  const keyOf = (line: string) => /^(\w+) = /.exec(line.trim())?.[1] ?? '';
  return lines.every((line) => PLAIN_SECTION.test(line) || PLAIN_KEYS.has(keyOf(line)));
}

/** What git reads outside a workspace that is a subfolder or a worktree. No other work is in it. */
export function readByGit(root: string): string[] {
  const top = rootAbove(root);
  if (!top) return [];
  const git = join(top, '.git');
  const paths = isRepository(git) ? [git] : [git, ...mainRepositoryOf(git, root)];
  for (let folder = root; folder !== top; folder = dirname(folder)) {
    paths.push(...['.gitignore', '.gitattributes'].map((name) => join(dirname(folder), name)));
  }
  return paths.filter((path) => !contains(root, path) && existsSync(path) && !isLink(path));
}

/** A `.git` file can name any folder, so that folder must name it in return. */
function mainRepositoryOf(file: string, root: string): string[] {
  const own = realPath(resolve(dirname(file), textAt(file).replace(/^gitdir: /, '')));
  const isKnownThere = realPath(resolve(own, textAt(join(own, 'gitdir')))) === file;
  return isKnownThere && !contains(root, own) ? [dirname(dirname(own))] : [];
}
