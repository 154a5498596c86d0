import { loadSkills, markUnpublished, type StoredSkill } from '../store/skills.ts';
import type { Problem } from './reports.ts';
import { copyFolder, hasCopy, isTouched } from './working-copy.ts';
import { transact, type Workspace } from './workspace.ts';

// Each of these first looks whether there is work, and only then loads the code for it.

/** Disk to database: adopts the user's edits of these skills. Do it before updating them. */
export async function adoptEdits(workspace: Workspace, skills: StoredSkill[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const skill of skills) {
    if (skill.state !== 'active' || !isTouched(copyFolder(workspace, skill), skill)) continue;
    const { adoptEdit } = await import('./edits.ts');
    problems.push(...(await adoptEdit(workspace, skill.name)));
  }
  return problems;
}

/** Database to disk: brings the index and the working copies up to date, also after a crash. */
export async function publishPending(workspace: Workspace): Promise<void> {
  if ((await loadSkills(workspace.store, { published: 0 })).length === 0) return;
  const { publishSkills } = await import('./publish.ts');
  await transact(workspace, publishSkills);
}

/** Like `publishPending`, and it also rebuilds those of these skills' copies that are gone. */
export async function restoreCopies(
  workspace: Workspace,
  skills: Pick<StoredSkill, 'name' | 'state'>[],
): Promise<void> {
  const gone = skills
    .filter((skill) => skill.state === 'active' && !hasCopy(copyFolder(workspace, skill)))
    .map((skill) => skill.name);
  if (gone.length > 0) {
    await transact(workspace, ({ store }) => markUnpublished(store, 'name', gone));
  }
  await publishPending(workspace);
}
