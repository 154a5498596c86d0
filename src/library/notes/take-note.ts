import type { Skill } from '../../skill/skill.ts';
import { WontedError } from '../../text/error.ts';
import { findAsEdited, publishPending } from '../publishing/sync.ts';
import { loadView } from '../views.ts';
import { transact, type Workspace } from '../workspace.ts';
import { addNotes, MAX_NOTE_LENGTH, type NewNote } from './notes.ts';

/** Adds one note that the user or their agent has just written. */
export async function takeNote(
  workspace: Workspace,
  name: string,
  written: NewNote,
): Promise<Skill> {
  if (written.text.trim() === '' || written.text.length > MAX_NOTE_LENGTH) {
    throw new WontedError('bad-input', `A note must have 1 to ${MAX_NOTE_LENGTH} characters.`);
  }
  const skill = await findAsEdited(workspace, name);
  await transact(workspace, (inside) => addNotes(inside, skill, [written]));
  await publishPending(workspace);
  return (await loadView(workspace)).skill(skill);
}
