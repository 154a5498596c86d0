import type { IndexEntry } from '../../recall/entry.ts';
import { BadIndexError } from '../../recall/indexing/layer-file.ts';
import { publish, publishChanges } from '../../recall/indexing/publish.ts';
import { skillText } from '../../skill/files.ts';
import { declaredKeywords, parseSkillText } from '../../skill/parse.ts';
import { withoutMarkers } from '../../skill/render.ts';
import { loadNotes, type StoredNote } from '../../store/notes.ts';
import { dropDrafts } from '../../store/replace-file.ts';
import { loadRevision, renewBuild } from '../../store/revisions.ts';
import { loadSkills, type StoredSkill, skillsRevisedAfter } from '../../store/skills.ts';
import { loadVersions, type Version, versionOf } from '../../store/versions.ts';
import { isManual } from '../adding/manual.ts';
import { catalogsOf, readManifest } from '../install/manifest.ts';
import { readyLexicon } from '../meaning/lexicon.ts';
import { latestNotes } from '../notes/notes.ts';
import { publishAgenda } from '../offers/agenda.ts';
import { publishProfile } from '../profile/publish.ts';
import { loadView, type View } from '../views.ts';
import { indexFolder, timestamp, type Workspace } from '../workspace.ts';
import { briefOf } from './briefs.ts';
import { sweepCopies, updateCopies } from './copies.ts';
import { joinedExperience, learnedOf, loadExperience } from './experience.ts';
import { dropRecord, readFollowed, recordedNames, writeFollowed } from './records.ts';
import { copyFolder } from './working-copy.ts';

// Publishing runs in a transaction, which is how the writers of these files take turns.

/** The hook chooses among these for each request. */
const NOTES_LENGTH = 12_000;

/** Brings this home's working copies, index and hosts up to the database's revision. */
export async function followRevision(workspace: Workspace): Promise<void> {
  const { store, folder } = workspace;
  const [followed, latest] = [readFollowed(workspace), await loadRevision(store)];
  const isSameSeries = followed.series === latest.series;
  const isRewound = followed.build === latest.build && followed.number > latest.number;
  dropDrafts(indexFolder(workspace));
  // The copies may be all that is left of a database that was lost, or put back from a backup.
  if (followed.series && (!isSameSeries || isRewound)) {
    for (const name of recordedNames(workspace)) dropRecord(copyFolder(workspace, { name }));
  }
  const isSameBuild = isSameSeries && followed.build === latest.build && followed.folder === folder;
  if (!isSameBuild || followed.number > latest.number) await publishAll(workspace);
  else if (followed.number < latest.number) await publishAfter(workspace, followed.number);
  if (catalogsOf(readManifest(workspace)).length > 0) {
    await (await import('../host-copies/publish.ts')).publishToHosts(workspace);
  }
  // Last, so that the next run does again whatever was cut short.
  writeFollowed(workspace, { ...latest, folder });
}

async function publishAll(workspace: Workspace): Promise<void> {
  const skills = await loadSkills(workspace.store);
  const versions = await loadVersions(workspace.store, skills.filter(isActive));
  await sweepCopies(workspace, skills);
  await updateCopies(workspace, skills, versions);
  await writeIndex(workspace, skills, versions);
}

async function publishAfter(workspace: Workspace, number: number): Promise<void> {
  const skills = await skillsRevisedAfter(workspace.store, number);
  const versions = await loadVersions(workspace.store, skills.filter(isActive));
  await updateCopies(workspace, skills, versions);

  const view = await loadView(workspace);
  const entries = await entriesOf(workspace, view, recalledOf(skills, view), versions);
  const removed = skills.filter((skill) => !isRecalled(skill, view)).map(({ id }) => id);
  const lexicon = readyLexicon(workspace);
  try {
    publishChanges(indexFolder(workspace), { entries, removed, projects: view.projects, lexicon });
    await publishAgenda(workspace);
  } catch (error) {
    if (!(error instanceof BadIndexError)) throw error;
    await mendIndex(workspace);
  }
}

/** Builds the index anew, here at once and in every other home when it next follows. */
export async function rebuildIndex(workspace: Workspace): Promise<void> {
  const { store } = workspace;
  const [followed, before] = [readFollowed(workspace), await loadRevision(store)];
  const build = await renewBuild(store, timestamp(workspace));
  await mendIndex(workspace);
  // If the transaction fails, this names a build that never was, and all is built again.
  if (followed.build === before.build) writeFollowed(workspace, { ...followed, build });
}

/** Builds the index anew in this home alone. */
export async function mendIndex(workspace: Workspace): Promise<void> {
  const skills = await loadSkills(workspace.store, { state: 'active' });
  await writeIndex(workspace, skills, await loadVersions(workspace.store, skills));
}

async function writeIndex(
  workspace: Workspace,
  skills: StoredSkill[],
  versions: Map<string, Version>,
): Promise<void> {
  const view = await loadView(workspace);
  const entries = await entriesOf(workspace, view, recalledOf(skills, view), versions);
  const lexicon = readyLexicon(workspace);
  publish(indexFolder(workspace), { entries, projects: view.projects, lexicon });
  await publishAgenda(workspace);
  await publishProfile(workspace);
}

/** With a `reader`, that user's feedback and notes count beside the owner's. */
export async function entriesOf(
  workspace: Workspace,
  view: View,
  skills: StoredSkill[],
  versions: Map<string, Version>,
  reader?: Workspace,
): Promise<IndexEntry[]> {
  const ids = skills.map(({ id }) => id);
  const experienceOf = await loadExperience(workspace.store, ids);
  const notes = await loadNotes(workspace.store, ids);
  const readersExperienceOf = reader && (await loadExperience(reader.store, ids));
  const readersNotes = reader && (await loadNotes(reader.store, ids));

  return skills.map((skill) => {
    const { files, procedure } = versionOf(versions, skill);
    const text = skillText(files) ?? '';
    const experience = joinedExperience(experienceOf(skill.id), readersExperienceOf?.(skill.id));
    return {
      id: skill.id,
      skill: view.skill(skill),
      projectId: skill.project || undefined,
      body: withoutMarkers(parseSkillText(text).body),
      keywords: declaredKeywords(text),
      isManual: isManual(skill, files) || undefined,
      procedure,
      notes: notesByProject([readersNotes, notes].flatMap((it) => it?.get(skill.id) ?? [])),
      brief: briefOf(skill, procedure),
      ...learnedOf(skill, procedure, experience),
    };
  });
}

function notesByProject(notes: StoredNote[]): IndexEntry['notes'] {
  const projects = new Set(notes.map(({ project }) => project ?? ''));
  const textsIn = (project: string) =>
    latestNotes(notes, NOTES_LENGTH, project).map(({ text }) => text);
  return Object.fromEntries([...projects].map((project) => [project, textsIn(project)]));
}

const isActive = (skill: StoredSkill) => skill.state === 'active';
const isRecalled = (skill: StoredSkill, view: View) => isActive(skill) && !view.isExcluded(skill);
const recalledOf = (skills: StoredSkill[], view: View) =>
  skills.filter((it) => isRecalled(it, view));
