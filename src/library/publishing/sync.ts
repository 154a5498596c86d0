import { BadIndexError } from '../../recall/indexing/layer-file.ts';
import {
  advanceRevision,
  hasUnpublished,
  isSameRevision,
  loadRevision,
} from '../../store/revisions.ts';
import { markUnpublished, type StoredSkill } from '../../store/skills.ts';
import { WontedError } from '../../text/error.ts';
import { findSkill, type IsVisible } from '../find.ts';
import { readManifest } from '../install/manifest.ts';
import { embedSkills } from '../meaning/embedder.ts';
import type { Problem } from '../reports.ts';
import { transact, type Workspace } from '../workspace.ts';
import { readFollowed } from './records.ts';
import {
  copyFolder,
  hasCopy,
  isAsRecorded,
  isBlocked,
  isTouched,
  stampOf,
} from './working-copy.ts';

// Each of these first looks whether there is work, and only then loads the code for it.

/** Disk to database: adopts the user's edits of these skills. Do it before updating them. */
export async function adoptEdits(
  workspace: Workspace,
  skills: Pick<StoredSkill, 'name' | 'state'>[],
): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const skill of skills) {
    const path = copyFolder(workspace, skill);
    if (skill.state !== 'active' || isAsRecorded(path)) continue;
    if (isBlocked(path)) problems.push({ path, cause: 'it is not a folder' });
    if (!isTouched(path)) continue;
    // The copy may be of a skill that another home has erased.
    await publishPending(workspace);
    const { adoptEdit } = await import('./edits.ts');
    problems.push(...(await adoptEdit(workspace, skill.name)));
  }
  return problems;
}

/** Database to disk: brings the index and the working copies up to date, also after a crash. */
export async function publishPending(workspace: Workspace): Promise<void> {
  // A revision is committed before a file names it, so that no other can get its number.
  if (await hasUnpublished(workspace.store)) {
    await transact(workspace, ({ store }) => advanceRevision(store));
  }
  const followed = readFollowed(workspace);
  const hasMoved = followed.folder !== workspace.folder;
  if (!hasMoved && isSameRevision(followed, await loadRevision(workspace.store))) return;
  await transact(workspace, (await import('./publish.ts')).followRevision);
  await embedSkills(workspace, 'briefly');
}

/** Hosts to database: a published copy that was edited becomes a proposal. */
export async function noticeHostEdits(workspace: Workspace): Promise<void> {
  const { copies, problems } = readManifest(workspace);
  const hasChanged = Object.entries(copies).some(
    ([folder, { stamp }]) => stampOf(folder) !== stamp,
  );
  if (!hasChanged && problems.length === 0) return;
  await transact(workspace, (await import('../host-copies/publish.ts')).publishToHosts);
}

/** Like `publishPending`, and it also rebuilds those of these skills' copies that are gone. */
export async function restoreCopies(
  workspace: Workspace,
  skills: Pick<StoredSkill, 'name' | 'state'>[],
): Promise<void> {
  await publishPending(workspace);
  const isGone = (folder: string) => !hasCopy(folder) && !isBlocked(folder);
  const gone = skills
    .filter((skill) => skill.state === 'active' && isGone(copyFolder(workspace, skill)))
    .map((skill) => skill.name);
  if (gone.length === 0) return;
  await transact(workspace, ({ store }) => markUnpublished(store, 'name', gone));
  await publishPending(workspace);
}

/** The skill of this name, once any edit of its working copy is adopted. */
export async function findAsEdited(workspace: Workspace, name: string, isVisible?: IsVisible) {
  await adoptEdits(workspace, [await findSkill(workspace, name, isVisible)]);
  return findSkill(workspace, name, isVisible);
}

/** Like `findAsEdited`, before a change that would overwrite an edit which cannot be adopted. */
export async function findToChange(workspace: Workspace, name: string): Promise<StoredSkill> {
  const [problem] = await adoptEdits(workspace, [await findSkill(workspace, name)]);
  if (problem && isTouched(problem.path)) {
    throw new WontedError('wrong-state', `Mend or delete ${problem.path} first: ${problem.cause}.`);
  }
  return findSkill(workspace, name);
}

/** Reads the index, and rebuilds it first if it is missing or damaged. */
export async function fromIndex<Result>(workspace: Workspace, read: () => Result): Promise<Result> {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof BadIndexError)) throw error;
    await transact(workspace, (await import('./publish.ts')).rebuildLocalIndex);
    return read();
  }
}
