import type { Skill } from '../../skill/skill.ts';
import { advanceRevision } from '../../store/revisions.ts';
import { badInput } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { teamSkill } from '../layers/visible.ts';
import { findAsEdited, publishPending } from '../publishing/sync.ts';
import { loadView } from '../views.ts';
import { teamOf, transact, type Workspace } from '../workspace.ts';
import { addNotes, type NewNote } from './notes.ts';

/** Adds one note that the user or their agent has just written. */
export async function takeNote(
  workspace: Workspace,
  name: string,
  written: NewNote,
): Promise<Skill> {
  if (written.text.trim() === '' || written.text.length > LIMITS.noteCharacters) {
    throw badInput(`A note must have 1 to ${LIMITS.noteCharacters} characters.`);
  }
  const shared = await teamSkill(workspace, name);
  const skill = shared ?? (await findAsEdited(workspace, name));
  await transact(workspace, async (inside) => {
    await addNotes(inside, skill, [written]);
    if (shared) await advanceRevision(inside.store);
  });
  await publishPending(workspace);
  return (await loadView(shared ? teamOf(workspace) : workspace)).skill(skill);
}
