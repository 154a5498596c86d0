import { eraseCurations } from '../../store/curations.ts';
import { purge } from '../../store/database.ts';
import { eraseOwner, eraseRows } from '../../store/erasure.ts';
import { markForgotten, saveRules } from '../../store/forgotten.ts';
import { dropCursors } from '../../store/history-files.ts';
import { loadSkills, markUnpublished, type StoredSkill } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { markUnmined } from '../../store/unmined.ts';
import { eraseLessons } from '../agent-state/lessons.ts';
import { removeSession } from '../agent-state/sessions.ts';
import { closeLoop } from '../loop/loop.ts';
import { rebuildIndex } from '../publishing/publish.ts';
import { adoptEdits, noticeHostEdits, publishPending } from '../publishing/sync.ts';
import { transact, type Workspace } from '../workspace.ts';
import type { ForgetOptions, ForgetReport } from './api.ts';
import { removeCopies, removeHookFilesAndDrafts, removeMirrored, removePath } from './disk.ts';
import { type Erasure, findErasure, planOf } from './erasure.ts';
import { eraseEmptyProjects } from './projects.ts';
import { eraseRemarks } from './remarks.ts';
import { selectionOf } from './selection.ts';
import { replaceSkills } from './succession.ts';

export async function forget(workspace: Workspace, options: ForgetOptions): Promise<ForgetReport> {
  const { store } = workspace;
  const selection = await selectionOf(workspace, options);
  await closeLoop(workspace);
  await adoptEdits(workspace, await loadSkills(store));
  await noticeHostEdits(workspace);
  if (options.confirm) {
    const plan = await planOf(workspace, await findErasure(workspace, selection));
    if (!(await options.confirm(plan))) return plan;
  }

  // Found again, because work may have been learned while the user was reading.
  const report = await transact(workspace, async (inside) => {
    const found = await findErasure(inside, selection);
    const plan = await planOf(inside, found);
    const successors = await erase(inside, found);
    const skills = plan.skills.map((it) => ({ ...it, successor: successors.get(it.name)?.name }));
    const notes = plan.notes.filter((it) => it.cause !== 'skill' || !successors.has(it.skill));
    return { ...plan, skills, notes, applied: true };
  });
  // A mirror of notes that was cut looks like an edit, until it is seen to be none.
  await adoptEdits(workspace, await loadSkills(store));
  await publishPending(workspace);
  await purge(store.db);
  return report;
}

/** Files go before the commit: after a crash they are rebuilt, and forgetting can start over. */
async function erase(workspace: Workspace, found: Erasure): Promise<Map<string, StoredSkill>> {
  const { store } = workspace;
  const { loss, pasts, remarks } = found;
  const skills = pasts.map(({ skill }) => skill);
  removeCopies(workspace, skills);
  removeMirrored(workspace, remarks.notes);
  removeHookFilesAndDrafts(workspace, loss);
  eraseLessons(workspace, found.lessons);
  for (const session of found.conversations) removeSession(workspace, session);
  for (const path of [...found.runs, ...found.setAside]) removePath(path);
  await saveRules(store, loss.selection.rules);
  await markForgotten(store, loss.episodes);

  let successors = new Map<string, StoredSkill>();
  if (loss.selection.isEverything) {
    await eraseOwner(store);
    await dropCursors(store, () => true);
  } else {
    await eraseWork(store, found);
    successors = await replaceSkills(workspace, loss, pasts);
    await eraseEmptyProjects(workspace, loss);
  }
  // A new layer would only cover the old text, and leave it on disk.
  await rebuildIndex(workspace);
  return successors;
}

async function eraseWork(store: Store, { loss, pasts, remarks }: Erasure): Promise<void> {
  const ids = loss.episodes.map(({ episode }) => episode.id);
  const sessions = [...new Set(loss.episodes.map(({ episode }) => episode.session))];
  await eraseRows(store, 'episodes', 'id', ids);
  await eraseRows(store, 'judgements', 'episode', ids);
  await eraseRows(store, 'events', 'episode', ids);
  await eraseRows(store, 'offers', 'session', sessions);
  await eraseRows(store, 'trials', 'session', sessions);
  await eraseCurations(store, ids, (call) => loss.echoesIn(call).length > 0);
  await eraseRemarks(store, remarks);

  const changed = [...loss.episodes, ...remarks.traits, ...pasts.map(({ skill }) => skill)];
  await markUnmined(store, [...new Set([NO_PROJECT, ...changed.map(({ project }) => project)])]);
  const annotated = remarks.notes.map(({ skillName }) => skillName);
  await markUnpublished(store, 'name', annotated);
}
