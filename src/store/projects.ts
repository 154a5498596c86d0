import type { Project } from '../episode/project.ts';
import { type Store, upsert } from './store.ts';
import { parseStored } from './stored-json.ts';
import { flag, type ProjectRow } from './tables.ts';

export interface StoredProject extends Project {
  excluded: boolean;
}

export async function loadProjects({ db, owner }: Store): Promise<StoredProject[]> {
  const rows = await db
    .selectFrom('projects')
    .selectAll()
    .where('owner', '=', owner)
    .orderBy('id')
    .execute();
  return rows.map((row) => ({ ...placesOf(row), files: parseStored(row.files) }));
}

/** A project without its sample of files, which is most of it and serves only to match clones. */
export type ProjectPlaces = Omit<StoredProject, 'files'>;

export async function loadProjectPlaces({ db, owner }: Store): Promise<ProjectPlaces[]> {
  const rows = await db
    .selectFrom('projects')
    .select(['id', 'name', 'folders', 'remotes', 'excluded'])
    .where('owner', '=', owner)
    .orderBy('id')
    .execute();
  return rows.map(placesOf);
}

export async function projectName({ db, owner }: Store, id: string): Promise<string | undefined> {
  const row = await db
    .selectFrom('projects')
    .select('name')
    .where(({ and }) => and({ owner, id }))
    .executeTakeFirst();
  return row?.name;
}

function placesOf(row: Omit<ProjectRow, 'owner' | 'files'>): ProjectPlaces {
  return {
    id: row.id,
    name: row.name,
    folders: parseStored(row.folders),
    remotes: parseStored(row.remotes),
    excluded: row.excluded === 1,
  };
}

/** Of an excluded project only its whereabouts are kept, so that it is known when it is met. */
export async function saveProjects(store: Store, projects: StoredProject[]): Promise<void> {
  const rows = projects.map((project) => ({
    id: project.id,
    name: project.name,
    folders: JSON.stringify(project.folders),
    remotes: JSON.stringify(project.remotes),
    files: JSON.stringify(project.excluded ? [] : project.files),
    excluded: flag(project.excluded),
  }));
  await upsert(store, 'projects', 'id', rows);
}

/** Gives all that belongs to one project to another, whose own facts come first, and erases it. */
export async function moveProject(store: Store, from: string, to: string): Promise<void> {
  const { db, owner } = store;
  const taken = db
    .selectFrom('profile')
    .select('key')
    .where(({ and }) => and({ owner, project: to }));
  await db
    .deleteFrom('profile')
    .where(({ and }) => and({ owner, project: from }))
    .where('key', 'in', taken)
    .execute();
  for (const table of ['episodes', 'skills', 'notes', 'profile', 'curator_calls'] as const) {
    await db
      .updateTable(table)
      .set({ project: to })
      .where('owner', '=', owner)
      .where('project', '=', from)
      .execute();
  }
  await eraseProject(store, from);
}

/** Only for one that has no episodes and no skills. */
export async function eraseProject({ db, owner }: Store, id: string): Promise<void> {
  await db.deleteFrom('projects').where('owner', '=', owner).where('id', '=', id).execute();
  await db.deleteFrom('unmined').where('owner', '=', owner).where('project', '=', id).execute();
}
