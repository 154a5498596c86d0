import { join } from 'node:path';
import type { Store } from '../store/store.ts';

/** All that belongs to one owner: their rows, their folder, and the clock. */
export interface Workspace {
  store: Store;
  folder: string;
  now(): Date;
}

export const skillsFolder = ({ folder }: Workspace) => join(folder, 'skills');
export const indexFolder = ({ folder }: Workspace) => join(folder, 'index');
export const timestamp = (workspace: Workspace) => workspace.now().toISOString();

/** All of the work is kept or none, and no other writer runs meanwhile. Do not nest it. */
export function transact<Result>(
  workspace: Workspace,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const { db, owner } = workspace.store;
  return db.transaction().execute((inside) => work({ ...workspace, store: { db: inside, owner } }));
}
