import { skillsWithAPast } from '../../store/skill-subsets.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { loadAllUses, type PlacedUse } from '../../store/uses.ts';
import type { View } from '../views.ts';
import type { Workspace } from '../workspace.ts';

/** The active skills that were learned, or have been used or judged. */
export async function activeSkillsWithAPast(
  { store }: Workspace,
  view: View,
): Promise<StoredSkill[]> {
  return (await skillsWithAPast(store)).filter(
    (it) => it.state === 'active' && !view.isExcluded(it),
  );
}

/** An offer that the agent passed over is no use. */
export async function realUses({ store }: Workspace): Promise<PlacedUse[]> {
  return (await loadAllUses(store)).filter(({ use }) => use.loaded || use.followed);
}
