// What the spelling of a folder or a remote tells, with no look at the disk.

/** Worktrees whose path holds the path of their repository. */
const ATTACHED_WORKTREE = /(?:\/\.claude\/|\/\.|[.-])worktrees\/.*$/;
/** Worktrees that a host keeps elsewhere, whose path holds only the name of their repository. */
const DETACHED_WORKTREES = [
  /^.*\/\.codex\/worktrees\/[^/]+\/([^/]+)/,
  /^.*\/(?:\.cursor\/worktrees|\.claude-worktrees|conductor\/workspaces)\/([^/]+)\/[^/]+/,
];
/** Folders that hold unrelated projects, so that what lies beneath is no part of them. */
const CONTAINER =
  /^(?:[a-z]:|\/mnt\/[a-z])?(?:\/|\/root|\/tmp|\/private\/tmp|\/opt|\/srv|\/workspaces|\/(?:Users|home)(?:\/[^/]+)?)?(?:\/(?:desktop|documents|downloads|code|dev|git|github|projects|repos|src|work|workspace))*$/i;

/** A remote's address as `host/path`, without its scheme, credentials or port. */
export function normalizeRemote(url: string): string | undefined {
  const withScheme = /^[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/([^?#]+)/i;
  const scpLike = /^(?:[^/@]+@)?([^/:\\]{2,}):(?!\/\/)\/?(.+)/;
  const [, host, path] = withScheme.exec(url.trim()) ?? scpLike.exec(url.trim()) ?? [];
  return path && `${host}/${path.replace(/(?:\.git)?\/?$/, '')}`.toLowerCase();
}

/** One spelling for a path on any system: forward slashes, and none at the end. */
export function normalizePath(path: string): string {
  return path
    .replaceAll('\\', '/')
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase())
    .replace(/(?<=.)\/$/, '');
}

/** Whether a folder is one where people keep unrelated projects, like their home. */
export function isContainer(folder: string): boolean {
  return CONTAINER.test(normalizePath(folder));
}

/** The folder and name of the repository behind a path, which may be a worktree's. */
export function rootOf(cwd: string): { folder: string; name: string; isDetached: boolean } {
  const path = normalizePath(cwd);
  for (const layout of DETACHED_WORKTREES) {
    const [folder, name] = layout.exec(path) ?? [];
    if (folder && name) return { folder, name, isDetached: true };
  }
  const repository = path.replace(ATTACHED_WORKTREE, '');
  const folder = CONTAINER.test(repository) || /\/\.?$/.test(repository) ? path : repository;
  return { folder, name: lastPart(folder) || folder, isDetached: false };
}

/** Whether a folder is another, or lies in it as a part of its project. */
export function holds(outer: string, inner: string): boolean {
  return outer === inner || (inner.startsWith(`${outer}/`) && !CONTAINER.test(outer));
}

export const lastPart = (path: string) => path.slice(path.lastIndexOf('/') + 1);
