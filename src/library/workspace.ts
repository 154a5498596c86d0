import { basename, join } from 'node:path';
import { exclusively } from '../store/database.ts';
import type { Store } from '../store/store.ts';
import type { Environment } from '../text/environment.ts';
import { badInput } from '../text/error.ts';
import { findPaths } from '../text/file.ts';
import { contentId } from '../text/hash.ts';
import type { OwnerCache } from './layers/owner-cache.ts';
import type { Progress } from './requests.ts';
import type { Tester } from './testing/tester.ts';

/** All that belongs to one owner: their rows, their folder, the environment and the clock. */
export interface Workspace {
  store: Store;
  /** For a scratch library: the store and the clock by which its model calls are counted. */
  meter?: Pick<Workspace, 'store' | 'now'>;
  folder: string;
  /** Holds the settings, which all owners share. */
  home: string;
  userHome: string;
  env: Environment;
  now(): Date;
  /** The indexes that this process keeps in memory, for all owners. */
  cache: OwnerCache;
  onDownload?: (progress: Progress) => void;
  /** Runs skills' tests elsewhere than in this process's sandbox. */
  tester?: (signal?: AbortSignal) => Tester;
}

export const sqliteFile = (home: string) => join(home, 'wonted.db');
export const damagedFolder = (home: string) => join(home, 'damaged');
export const skillsFolder = ({ folder }: Workspace) => join(folder, 'skills');
export const indexFolder = ({ folder }: Workspace) => join(folder, 'index');
const usersFolder = ({ folder }: Workspace) => join(folder, 'users');
export const timestamp = (workspace: Workspace) => workspace.now().toISOString();

/** The id is hashed, so that any text is safe as the name of a folder and as a key. */
export function userWorkspace(workspace: Workspace, id: string): Workspace {
  if (typeof id !== 'string' || id === '') {
    throw badInput("A user's id must be a string that is not empty.");
  }
  return ownerWorkspace(workspace, contentId(id));
}

export const LOCAL_OWNER = 'local';
/** No user's key can be this, because theirs are hashes. */
export const TEAM_OWNER = 'team';

/** Another owner's workspace, from the local person's. */
export function ownerWorkspace(local: Workspace, owner: string): Workspace {
  const folder = join(usersFolder(local), owner);
  return { ...local, store: { db: local.store.db, owner }, folder };
}

/** The workspaces of the other owners who have a folder in this home. */
export function otherWorkspaces(local: Workspace): Workspace[] {
  return findPaths(usersFolder(local)).map((folder) => ownerWorkspace(local, basename(folder)));
}

/** Only the users of an application stand on the team's library. */
export const isUser = ({ store, folder, home }: Workspace) =>
  folder !== home && store.owner !== TEAM_OWNER;

/** The team's workspace, from a user's. It is in the same transaction, if that is in one. */
export function teamOf(user: Workspace): Workspace {
  return ownerWorkspace({ ...user, folder: user.home }, TEAM_OWNER);
}

/** It recalls by words alone, and so neither waits for an embedder nor pays one. */
export function withoutEmbedder(workspace: Workspace): Workspace {
  return { ...workspace, env: { ...workspace.env, WONTED_EMBEDDER: 'off' } };
}

/** All is kept or nothing, and no other writer of this owner runs meanwhile. Do not nest it. */
export function transact<Result>(
  workspace: Workspace,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const { db, owner } = workspace.store;
  return exclusively(db, owner, (inside) =>
    work({ ...workspace, store: { db: inside, owner } }),
  ).finally(() => workspace.cache.invalidate(owner));
}
