import type { Move } from '../../skill/proposal.ts';
import { loadSkills, type StoredSkill } from '../../store/skills.ts';
import { findSkill } from '../find.ts';
import { submitOne } from '../gate/gate.ts';
import { keepApart } from '../upkeep/apart.ts';
import type { Workspace } from '../workspace.ts';

/** Brings back the skills that this one took in by any version but the `kept`. In a transaction. */
export async function unmerge(
  workspace: Workspace,
  name: string,
  kept: number[],
): Promise<StoredSkill[]> {
  const { store } = workspace;
  const keeper = await findSkill(workspace, name);
  const back: StoredSkill[] = [];
  for (const other of await loadSkills(store, { state: 'archived' })) {
    const merge = other.mergedInto;
    if (merge?.id !== keeper.id || kept.includes(merge.version)) continue;
    const reason = `you undid its merge into ${name}`;
    const move: Move = { origin: 'user', action: 'move', name: other.name, to: 'active', reason };
    const { after } = await submitOne(workspace, move, other);
    if (after) back.push(after);
    await keepApart(workspace, keeper, other);
  }
  return back;
}
