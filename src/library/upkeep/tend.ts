import { isKept, MACHINES } from '../../skill/skill.ts';
import { skillsOf } from '../../store/skill-subsets.ts';
import { loadSkills, type StoredSkill, saveSkills } from '../../store/skills.ts';
import { submit } from '../gate/gate.ts';
import { copyFolder, isTouched } from '../publishing/working-copy.ts';
import type { Change } from '../reports.ts';
import { loadView, summarize } from '../views.ts';
import type { Workspace } from '../workspace.ts';
import { type Checkup, checkUp } from './checkup.ts';

/** What a machine wrote is Wonted's to put to sleep. The rest is the user's. */
export const isTended = ({ origin }: StoredSkill) => MACHINES.includes(origin);

/**
 * The skills that sleep and wake by themselves: of these projects, or of all.
 * The user's own that apply everywhere, of which there may be thousands, are not read.
 */
export async function tendedSkills(
  { store }: Workspace,
  projects?: string[],
): Promise<StoredSkill[]> {
  if (projects) return (await skillsOf(store, projects, MACHINES)).filter(isKept);
  const skills: StoredSkill[] = [];
  for (const origin of MACHINES) skills.push(...(await loadSkills(store, { origin })));
  return skills.filter(isKept);
}

/** The safe part of tidying: puts tended skills to sleep and wakes them. In a transaction. */
export async function tend(workspace: Workspace, skills: StoredSkill[]): Promise<Change[]> {
  const view = await loadView(workspace);
  const included = skills.filter((skill) => !view.isExcluded(skill));
  const checkups = included.length > 0 ? await checkUp(workspace, included) : [];
  const aged = checkups.filter(({ skill, idleDays }) => idleDays !== (skill.idleDays ?? 0));
  await saveSkills(workspace.store, aged.map(withIdleDays));

  // A copy that the user is editing must not be left behind.
  const moving = checkups.filter(
    ({ skill, move }) => move && !isTouched(copyFolder(workspace, skill)),
  );
  if (moving.length === 0) return [];
  const moves = moving.flatMap(({ move }) => move ?? []);
  const rulings = await submit(workspace, moves, moving.map(withIdleDays));
  return rulings.flatMap(({ proposal: { reason }, after }) => {
    if (!after) return [];
    const change = after.state === 'active' ? 'woken' : 'dormant';
    return { change, skill: view.skill(after), reason, evidence: summarize(after.evidence) };
  });
}

/** Recall weighs a skill by its idleness, so its entry is written anew. */
function withIdleDays({ skill, idleDays }: Checkup): StoredSkill {
  return { ...skill, idleDays, published: false };
}
