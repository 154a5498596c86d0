import { loadNotes, type StoredNote } from '../../store/notes.ts';
import type { StoredSkill } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import type { Note } from '../reports.ts';
import type { Workspace } from '../workspace.ts';

type WithId = Pick<StoredSkill, 'id'>;

/** The notes from every project, for the user's own eyes. */
export async function allNotesOf({ store }: Workspace, skill: WithId): Promise<Note[]> {
  return (await storedNotes(store, skill)).map(noteOf);
}

export async function storedNotes(store: Store, { id }: WithId): Promise<StoredNote[]> {
  return (await loadNotes(store, [id])).get(id) ?? [];
}

export const noteOf = ({ at, origin, text }: StoredNote): Note => ({ at, origin, text });
