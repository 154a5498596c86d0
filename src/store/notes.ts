import { insert, type Store, selectInBatches } from './store.ts';
import { NO_PROJECT } from './tables.ts';

export interface StoredNote {
  id: string;
  /** An ISO time. */
  at: string;
  origin: string;
  text: string;
  /** The id of the project that it must stay in, where that is narrower than its skill's scope. */
  project?: string;
}

/** A note whose id the skill already has is left as it is. */
export async function insertNotes(store: Store, skill: string, notes: StoredNote[]): Promise<void> {
  const last = await store.db
    .selectFrom('notes')
    .select(({ fn }) => fn.max('sequence').as('sequence'))
    .where(({ and }) => and({ owner: store.owner, skill }))
    .executeTakeFirst();
  const rows = notes.map(({ at, project = NO_PROJECT, ...note }, index) => ({
    ...note,
    skill,
    project,
    sequence: (last?.sequence ?? 0) + index + 1,
    created_at: at,
  }));
  await insert(store, 'notes', rows);
}

/** The notes of these skills by the skill's id, most recent first. */
export async function loadNotes(
  { db, owner }: Store,
  skills: string[],
): Promise<Map<string, StoredNote[]>> {
  const rows = await selectInBatches(skills, (batch) =>
    db
      .selectFrom('notes')
      .selectAll()
      .where('owner', '=', owner)
      .where('skill', 'in', batch)
      .orderBy('created_at', 'desc')
      .orderBy('sequence', 'desc'),
  );
  const notes = new Map(skills.map((skill): [string, StoredNote[]] => [skill, []]));
  for (const { skill, id, created_at: at, origin, text, project } of rows) {
    notes.get(skill)?.push({ id, at, origin, text, ...(project && { project }) });
  }
  return notes;
}
