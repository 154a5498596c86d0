import { insert, type Store } from './store.ts';
import { NO_PROJECT } from './tables.ts';

// The projects whose episodes or skills have changed since they were last mined.

export async function markUnmined(store: Store, projects: string[]): Promise<void> {
  const rows = projects.map((project) => ({ project }));
  await insert(store, 'unmined', rows);
}

/** After a project's skill has changed, what the projects have in common may be different. */
export async function markGlobalUnmined(store: Store, skill: { project: string }): Promise<void> {
  if (skill.project !== NO_PROJECT) await markUnmined(store, [NO_PROJECT]);
}

export async function unminedProjects({ db, owner }: Store): Promise<string[]> {
  const rows = await db
    .selectFrom('unmined')
    .select('project')
    .where('owner', '=', owner)
    .orderBy('project')
    .execute();
  return rows.map((row) => row.project);
}

/** The keys of the other owners who have something to be mined. */
export async function otherOwnersUnmined({ db, owner }: Store): Promise<string[]> {
  const rows = await db
    .selectFrom('unmined')
    .select('owner')
    .distinct()
    .where('owner', '!=', owner)
    .execute();
  return rows.map((row) => row.owner);
}

/** Takes a project's mark, if it is still there. A transaction that fails puts it back. */
export async function takeUnmined({ db, owner }: Store, project: string): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('unmined')
    .where('owner', '=', owner)
    .where('project', '=', project)
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0;
}
