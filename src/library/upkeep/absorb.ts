import type { Absorbed } from '../../skill/proposal.ts';
import { addEvent, loadEvents } from '../../store/events.ts';
import { insertNotes, loadNotes } from '../../store/notes.ts';
import { type StoredSkill, saveSkills } from '../../store/skills.ts';
import { WontedError } from '../../text/error.ts';
import { findSkill } from '../find.ts';
import { submitOne } from '../gate/gate.ts';
import type { Workspace } from '../workspace.ts';

/**
 * Completes the merge that waits behind `keeper`. The other skill is archived whole, and the
 * keeper gets a copy of its notes and of the requests that it was right for.
 */
export async function absorb(workspace: Workspace, keeper: StoredSkill, absorbed: Absorbed) {
  const { store } = workspace;
  const { name } = absorbed;
  const other = await findSkill(workspace, name);
  if (other.version !== absorbed.version || other.state !== 'active') {
    throw new WontedError(
      'wrong-state',
      `${name} has changed since this merge was proposed. Dismiss it, and run tidy again.`,
    );
  }
  const reason = `merged into ${keeper.name}`;
  const move = { origin: 'user', action: 'move', name, to: 'archived', reason } as const;
  const { after } = await submitOne(workspace, move, other);
  const mergedInto = { id: keeper.id, version: keeper.lastVersion };
  if (after) await saveSkills(store, [{ ...after, mergedInto, published: false }]);

  await insertNotes(store, keeper.id, (await loadNotes(store, [other.id])).get(other.id) ?? []);
  for (const { at, ...event } of (await loadEvents(store, [other.id])).get(other.id) ?? []) {
    if (event.type === 'accept') await addEvent(store, keeper, event, at);
  }
}
