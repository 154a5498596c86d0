import type { Origin, State } from '../skill/skill.ts';
import { type StoredSkill, skillsWith } from './skills.ts';
import { type Store, selectInBatches } from './store.ts';
import { NO_PROJECT } from './tables.ts';

// A library may hold tens of thousands of skills, of which most calls need few, or few columns.

/** The skills that have a working copy. */
export async function activeNames({ db, owner }: Store) {
  const rows = await db
    .selectFrom('skills')
    .select('name')
    .where(({ and }) => and({ owner, state: 'active' }))
    .orderBy('name')
    .execute();
  return rows.map(({ name }) => ({ name, state: 'active' as const }));
}

/** The project of each skill that has one of these names. */
export async function projectsByName({ db, owner }: Store, names: string[]) {
  const all = db.selectFrom('skills').select(['name', 'project']).where('owner', '=', owner);
  const rows = await selectInBatches(names, (batch) => all.where('name', 'in', batch));
  return new Map(rows.map(({ name, project }) => [name, project]));
}

const idsOf = ({ db, owner }: Store) =>
  db.selectFrom('skills').select('id').where('owner', '=', owner);

function skillsFound(store: Store, rows: { id: string }[]): Promise<StoredSkill[]> {
  return skillsWith(store, 'id', [...new Set(rows.map(({ id }) => id))]);
}

export async function hasSkills(store: Store): Promise<boolean> {
  return (await idsOf(store).limit(1).execute()).length > 0;
}

export async function skillsIn(store: Store, states: State[]): Promise<StoredSkill[]> {
  return skillsFound(store, await idsOf(store).where('state', 'in', states).execute());
}

/** Those of these projects that have one of these origins. */
export async function skillsOf(store: Store, projects: string[], origins: Origin[]) {
  const rows = await selectInBatches(projects, (batch) =>
    idsOf(store).where('project', 'in', batch).where('origin', 'in', origins),
  );
  return skillsFound(store, rows);
}

/** Those of these projects that lie in a host's own folders, as they were found there. */
export async function skillsInHosts(store: Store, projects: string[]): Promise<StoredSkill[]> {
  const found = idsOf(store)
    .where('project', 'in', projects)
    .where('origin', '=', 'added')
    // Unlike `is not null`, this is a step into the index.
    .where('source_stamp', '>', '');
  return skillsFound(store, await found.execute());
}

/** The active skills of no project, or none if there are more than so many. */
export async function globalNamesUpTo({ db, owner }: Store, most: number) {
  const rows = await db
    .selectFrom('skills')
    .select(['name', 'state'])
    .where(({ and }) => and({ owner, project: NO_PROJECT, state: 'active' }))
    .limit(most + 1)
    .execute();
  return rows.length > most ? [] : rows;
}

/** Those that were added from the same sources as these. */
export async function skillsFrom(
  store: Store,
  added: { source: string }[],
): Promise<StoredSkill[]> {
  const sources = added.map(({ source }) => source);
  const rows = await selectInBatches(sources, (batch) => idsOf(store).where('source', 'in', batch));
  return skillsFound(store, rows);
}

/** The active skills that have a procedure, or had one in an earlier version. */
export async function skillsWithProcedures(store: Store): Promise<StoredSkill[]> {
  const rows = await store.db
    .selectFrom('versions')
    .select('skill as id')
    .where('owner', '=', store.owner)
    .where('procedure', 'is not', null)
    .execute();
  return (await skillsFound(store, rows)).filter(({ state }) => state === 'active');
}

/** All that review may ask about: what waits, what has a held update, and routines. */
export async function skillsInQuestion(store: Store): Promise<StoredSkill[]> {
  const asked = idsOf(store).where((is) =>
    is.or([
      is('state', 'in', ['candidate', 'draft']),
      is('reasons', '!=', '[]'),
      is('kind', '=', 'routine'),
    ]),
  );
  return skillsFound(store, await asked.execute());
}

/** Those that were learned, lie in a host, or have been used or judged. */
function withAPast(store: Store) {
  const met = store.db.selectFrom('events').select('skill').where('owner', '=', store.owner);
  return idsOf(store)
    .where((is) =>
      is.or([
        is('evidence', 'is not', null),
        is('source_stamp', 'is not', null),
        is('id', 'in', met),
      ]),
    )
    .execute();
}

export async function skillsWithAPast(store: Store): Promise<StoredSkill[]> {
  return skillsFound(store, await withAPast(store));
}

/** The active skills of no project that have a past or one of these names, and the first few. */
export async function notableGlobalSkills(
  store: Store,
  names: string[],
  few: number,
): Promise<StoredSkill[]> {
  const rows = [
    await withAPast(store),
    await selectInBatches(names, (batch) => idsOf(store).where('name', 'in', batch)),
    await idsOf(store)
      .where(({ and }) => and({ state: 'active', project: NO_PROJECT }))
      .orderBy('name')
      .limit(few)
      .execute(),
  ];
  const skills = await skillsFound(store, rows.flat());
  return skills.filter(({ state, project }) => state === 'active' && project === NO_PROJECT);
}
