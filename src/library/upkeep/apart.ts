import type { Absorbed } from '../../skill/proposal.ts';
import { addEvent, loadApart } from '../../store/events.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { contentId } from '../../text/hash.ts';
import { timestamp, type Workspace } from '../workspace.ts';

const basisOf = (keeper: StoredSkill, { name, version }: Absorbed) =>
  contentId(keeper.id, name, String(version));

/** Turns a merge down until the skill that would be taken in changes. In a transaction. */
export async function keepApart(workspace: Workspace, keeper: StoredSkill, other: Absorbed) {
  const details = { basis: basisOf(keeper, other) };
  await addEvent(workspace.store, keeper, { type: 'apart', details }, timestamp(workspace));
}

/** Tells whether the user has turned down the merge of two skills, in either direction. */
export async function apartness({ store }: Workspace) {
  const bases = await loadApart(store);
  return (one: StoredSkill, other: StoredSkill) =>
    bases.size > 0 && (bases.has(basisOf(one, other)) || bases.has(basisOf(other, one)));
}
