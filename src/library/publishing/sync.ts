import { loadSkills, markUnpublished, type StoredSkill } from '../../store/skills.ts';
import { findSkill } from '../find.ts';
import { catalogsOf, readManifest } from '../install/manifest.ts';
import { embedSkills } from '../meaning/embedder.ts';
import type { Problem } from '../reports.ts';
import { transact, type Workspace } from '../workspace.ts';
import { copyFolder, hasCopy, isBlocked, isTouched, stampOf } from './working-copy.ts';

// Each of these first looks whether there is work, and only then loads the code for it.

/** Disk to database: adopts the user's edits of these skills. Do it before updating them. */
export async function adoptEdits(workspace: Workspace, skills: StoredSkill[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const skill of skills) {
    const path = copyFolder(workspace, skill);
    if (skill.state !== 'active') continue;
    if (!skill.copy && isBlocked(path)) problems.push({ path, cause: 'it is not a folder' });
    if (!isTouched(path, skill)) continue;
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
  if (catalogsOf(readManifest(workspace)).length > 0) await updateHosts(workspace);
  await embedSkills(workspace, 'briefly');
}

/** Hosts to database: a published copy that was edited becomes a proposal. */
export async function noticeHostEdits(workspace: Workspace): Promise<void> {
  const { copies, problems } = readManifest(workspace);
  const hasChanged = Object.entries(copies).some(
    ([folder, { stamp }]) => stampOf(folder) !== stamp,
  );
  if (hasChanged || problems.length > 0) await updateHosts(workspace);
}

async function updateHosts(workspace: Workspace): Promise<void> {
  await transact(workspace, (await import('../host-copies/publish.ts')).publishToHosts);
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

/** The skill of this name, once any edit of its working copy is adopted. */
export async function findAsEdited(workspace: Workspace, name: string): Promise<StoredSkill> {
  await adoptEdits(workspace, [await findSkill(workspace, name)]);
  return findSkill(workspace, name);
}
