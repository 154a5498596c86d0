import { existsSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { HOSTS } from '../../hosts/hosts.ts';
import { fileSetting } from '../../library/settings.ts';
import { isFolder } from '../../text/file.ts';
import { contains, foldersBetween, isLink, realPath } from './paths.ts';
import type { Surroundings } from './tool.ts';

/** Git, an editor, a shell or a host obeys these unasked, and outside the sandbox. */
const OBEYED = [
  '.git',
  '.githooks',
  '.husky',
  '.vscode',
  '.idea',
  '.envrc',
  '.mcp.json',
  'opencode.json',
  'opencode.jsonc',
];

/** Where the agent may work without asking. All paths are real ones. */
export interface Bounds {
  root: string;
  /** It contains the user's home folder or lies in Wonted's, so everything needs approval. */
  isTooWide: boolean;
  /** Wonted's and the hosts' own folders, where they lie in the workspace. */
  hidden: string[];
  /** Names of files and folders that other programs obey. To write one needs approval. */
  obeyed: string[];
  /** The `mcp-servers` file, and a `HEAD`, with which git may take the workspace for `.git`. */
  obeyedFiles: string[];
}

export function boundsOf({ cwd, workspace }: Surroundings): Bounds {
  const root = realPath(cwd);
  const home = realPath(workspace.home);
  const user = { env: workspace.env, home: workspace.userHome };
  const own = [home, ...HOSTS.map((host) => realPath(host.folder(user)))];
  const skillFolders = HOSTS.flatMap((host) => host.skillPlaces(user, root).skills);
  const hostNames = skillFolders.flatMap((folder) => relative(root, folder).split(sep, 1));
  const servers = fileSetting(workspace, 'mcp-servers');
  return {
    root,
    isTooWide:
      contains(root, realPath(workspace.userHome)) || contains(home, root) || own.includes(root),
    hidden: own.filter((folder) => folder !== root && contains(root, folder)),
    obeyed: [...new Set([...OBEYED, ...hostNames])],
    obeyedFiles: [join(root, 'HEAD'), ...(servers ? [realPath(servers)] : [])],
  };
}

export function mayRead({ root, isTooWide, hidden }: Bounds, path: string): boolean {
  return !isTooWide && contains(root, path) && !hidden.some((folder) => contains(folder, path));
}

export function mayWrite(bounds: Bounds, path: string): boolean {
  const { root, obeyed, obeyedFiles } = bounds;
  // Many file systems ignore case.
  const names = relative(root, path).toLowerCase().split(sep);
  const linked = obeyed.map((name) => realPath(join(root, name)));
  return (
    mayRead(bounds, path) &&
    !names.some((name) => obeyed.includes(name)) &&
    !isOfBareRepository(root, path) &&
    ![...linked, ...obeyedFiles].some((guarded) => contains(guarded, path))
  );
}

/** Git may take any folder with a `HEAD` for a repository, whatever its name. */
export function hasHead(folder: string): boolean {
  const head = join(folder, 'HEAD');
  return isLink(head) || (existsSync(head) && !isFolder(head));
}

function isOfBareRepository(root: string, path: string): boolean {
  return basename(path).toUpperCase() === 'HEAD' || foldersBetween(root, path).some(hasHead);
}

/** Where a path that the model wrote really leads. */
export function resolvePath({ cwd, workspace }: Surroundings, path: string): string {
  const isInHome = /^~([\\/]|$)/.test(path);
  return realPath(isInHome ? join(workspace.userHome, path.slice(1)) : resolve(cwd, path));
}
