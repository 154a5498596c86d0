import { byRelevance } from '../../recall/notes.ts';
import { insertNotes, type StoredNote } from '../../store/notes.ts';
import { markUnpublished, type StoredSkill } from '../../store/skills.ts';
import { startOf } from '../../text/excerpt.ts';
import { contentId } from '../../text/hash.ts';
import { visible } from '../../text/inert.ts';
import { LIMITS } from '../../text/limits.ts';
import type { Note } from '../reports.ts';
import { timestamp, type Workspace } from '../workspace.ts';
import { noteOf, storedNotes } from './stored.ts';

export interface NewNote {
  text: string;
  /** Who or what wrote it, like `user`, `agent` or `tests`. */
  origin: string;
  /** When it was written, if that was not just now. */
  at?: string;
  /** The id of the project that it was learned in. On a global skill, it shows only there. */
  project?: string;
}

type NotedSkill = Pick<StoredSkill, 'id' | 'name' | 'project'>;

/** Appends notes, given oldest first. Call it in a transaction. Repeating it is harmless. */
export async function addNotes(
  workspace: Workspace,
  skill: NotedSkill,
  notes: NewNote[],
): Promise<void> {
  const stored = notes.map((note) => toStored(workspace, skill, note)).filter(({ text }) => text);
  if (stored.length === 0) return;
  await insertNotes(workspace.store, skill.id, stored);
  await markUnpublished(workspace.store, 'name', [skill.name]);
}

/** A text as it is kept in a note. */
export const noteText = (text: string) => startOf(visible(text).trim(), LIMITS.noteCharacters);

function toStored(workspace: Workspace, skill: NotedSkill, note: NewNote): StoredNote {
  const { origin } = note;
  const text = noteText(note.text);
  const at = note.at ? new Date(note.at).toISOString() : timestamp(workspace);
  const project = skill.project ? undefined : note.project;
  return { id: contentId(at, origin, text, project ?? ''), at, origin, text, project };
}

/** The most recent and relevant notes that show in this project, within a budget of characters. */
export async function notesOf(
  { store }: Workspace,
  skill: Pick<StoredSkill, 'id'>,
  budget = Number.POSITIVE_INFINITY,
  project?: string,
  request = '',
): Promise<Note[]> {
  const shown = (await storedNotes(store, skill)).filter((note) => showsIn(project, note));
  const ranked = byRelevance(shown, request, ({ text }) => text);
  return latestNotes(ranked, budget, project);
}

/** Like `notesOf`, for notes that are loaded. The newest is cut to fit, rather than left out. */
export function latestNotes(notes: StoredNote[], budget: number, project?: string): Note[] {
  const kept: Note[] = [];
  let room = budget;
  for (const note of notes) {
    if (!showsIn(project, note)) continue;
    if (note.text.length > room) {
      return kept.length > 0 ? kept : [{ ...noteOf(note), text: startOf(note.text, room - 1) }];
    }
    kept.push(noteOf(note));
    room -= note.text.length;
  }
  return kept;
}

const showsIn = (project: string | undefined, note: StoredNote) =>
  !note.project || note.project === project;
