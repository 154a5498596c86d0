import { byScope, LayerDraft } from '../../recall/indexing/encode-layer.ts';
import { BadIndexError, withIndex } from '../../recall/indexing/layer-file.ts';
import { publish, publishChanges, roomIn } from '../../recall/indexing/publish.ts';
import { removeTempFiles } from '../../store/replace-file.ts';
import { loadRevision, renewBuild } from '../../store/revisions.ts';
import { loadSkills, type StoredSkill, skillsRevisedAfter } from '../../store/skills.ts';
import { batches } from '../../store/store.ts';
import { loadVersions } from '../../store/versions.ts';
import { catalogsOf, readManifest } from '../install/manifest.ts';
import { readyLexicon } from '../meaning/lexicon.ts';
import { publishAgenda } from '../offers/agenda.ts';
import { publishProfile } from '../profile/publish.ts';
import { loadView, type View } from '../views.ts';
import { indexFolder, timestamp, type Workspace } from '../workspace.ts';
import { sweepCopies, updateCopies } from './copies.ts';
import { entriesOf } from './entries.ts';
import { dropRecord, readFollowed, recordedNames, writeFollowed } from './records.ts';
import { copyFolder } from './working-copy.ts';

// Publishing runs in a transaction, which is how the writers of these files take turns.

/** Brings this home's working copies, index and hosts up to the database's revision. */
export async function followRevision(workspace: Workspace): Promise<void> {
  const { store, folder } = workspace;
  const [followed, latest] = [readFollowed(workspace), await loadRevision(store)];
  const isSameSeries = followed.series === latest.series;
  const isRewound = followed.number > latest.number;
  removeTempFiles(indexFolder(workspace));
  // The copies may be all that is left of a database that was lost, or put back from a backup.
  if (followed.series && (!isSameSeries || isRewound)) {
    for (const name of recordedNames(workspace)) dropRecord(copyFolder(workspace, { name }));
  }
  const isSameBuild = isSameSeries && followed.build === latest.build && followed.folder === folder;
  if (!isSameBuild || isRewound) await publishAll(workspace);
  else if (followed.number < latest.number) await publishAfter(workspace, followed.number);
  if (catalogsOf(readManifest(workspace)).length > 0) {
    await (await import('../host-copies/publish.ts')).publishToHosts(workspace);
  }
  // Last, so that the next run does again whatever was cut short.
  writeFollowed(workspace, { ...latest, folder });
}

async function publishAll(workspace: Workspace): Promise<void> {
  const skills = await loadSkills(workspace.store);
  await sweepCopies(workspace, skills);
  await publishCopies(workspace, skills);
  await writeIndex(workspace, skills);
}

async function publishAfter(workspace: Workspace, number: number): Promise<void> {
  const skills = await skillsRevisedAfter(workspace.store, number);
  await publishCopies(workspace, skills);
  if (await changeIndex(workspace, skills)) await publishAgenda(workspace);
  else await rebuildLocalIndex(workspace);
}

async function publishCopies(workspace: Workspace, skills: StoredSkill[]): Promise<void> {
  for (const batch of batches(skills)) {
    const versions = await loadVersions(workspace.store, batch.filter(isActive));
    await updateCopies(workspace, batch, versions);
  }
}

/** Says whether it could. If not, the index must be built anew. */
async function changeIndex(workspace: Workspace, skills: StoredSkill[]): Promise<boolean> {
  const indexDir = indexFolder(workspace);
  const view = await loadView(workspace);
  try {
    if (skills.length > withIndex(indexDir, roomIn)) return false;
    return publishChanges(indexDir, {
      entries: await loadEntries(workspace, view, recalledOf(skills, view)),
      removed: skills.filter((skill) => !isRecalled(skill, view)).map(({ id }) => id),
      projects: view.projects,
      lexicon: readyLexicon(workspace),
    });
  } catch (error) {
    if (error instanceof BadIndexError) return false;
    throw error;
  }
}

/** Builds the index anew, here at once and in every other home when it next follows. */
export async function rebuildIndex(workspace: Workspace): Promise<void> {
  const { store } = workspace;
  const [followed, before] = [readFollowed(workspace), await loadRevision(store)];
  const build = await renewBuild(store, timestamp(workspace));
  await rebuildLocalIndex(workspace);
  // If the transaction fails, this names a build that never was, and all is built again.
  if (followed.build === before.build) writeFollowed(workspace, { ...followed, build });
}

/** Builds the index anew in this home alone. */
export async function rebuildLocalIndex(workspace: Workspace): Promise<void> {
  await writeIndex(workspace, await loadSkills(workspace.store, { state: 'active' }));
}

async function writeIndex(workspace: Workspace, skills: StoredSkill[]): Promise<void> {
  const view = await loadView(workspace);
  const draft = new LayerDraft(readyLexicon(workspace));
  const recalled = recalledOf(skills, view).sort((a, b) => byScope(a.project, b.project));
  for (const batch of batches(recalled)) draft.add(await loadEntries(workspace, view, batch));
  publish(indexFolder(workspace), draft, view.projects);
  await publishAgenda(workspace);
  await publishProfile(workspace);
}

async function loadEntries(workspace: Workspace, view: View, skills: StoredSkill[]) {
  return entriesOf(workspace, view, skills, await loadVersions(workspace.store, skills));
}

const isActive = (skill: StoredSkill) => skill.state === 'active';
const isRecalled = (skill: StoredSkill, view: View) => isActive(skill) && !view.isExcluded(skill);
const recalledOf = (skills: StoredSkill[], view: View) =>
  skills.filter((it) => isRecalled(it, view));
