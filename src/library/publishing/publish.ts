import type { IndexEntry } from '../../recall/entry.ts';
import { BadIndexError } from '../../recall/indexing/layer-file.ts';
import { publish, publishChanges } from '../../recall/indexing/publish.ts';
import { NOTES_FILE, skillText } from '../../skill/files.ts';
import { declaredKeywords, parseSkillText } from '../../skill/parse.ts';
import { withoutMarkers } from '../../skill/render.ts';
import { loadNotes, type StoredNote } from '../../store/notes.ts';
import { loadSkills, type StoredSkill, saveSkills } from '../../store/skills.ts';
import { loadVersion, loadVersions, type Version, versionOf } from '../../store/versions.ts';
import { isManual } from '../adding/manual.ts';
import { readyLexicon } from '../meaning/lexicon.ts';
import { latestNotes } from '../notes/notes.ts';
import { mirrorNotes, removeMirror } from '../notes/notes-file.ts';
import { publishAgenda } from '../offers/agenda.ts';
import { publishProfile } from '../profile/publish.ts';
import { hasHeldEdit } from '../states.ts';
import { loadView, type View } from '../views.ts';
import { indexFolder, type Workspace } from '../workspace.ts';
import { briefOf } from './briefs.ts';
import { learnedOf, loadExperience } from './experience.ts';
import {
  copyFolder,
  hasCopy,
  isBlocked,
  isTouched,
  removeCopy,
  stampOf,
  writeCopy,
} from './working-copy.ts';

// Publishing runs in a transaction, which is how the writers of these files take turns.

/** The hook chooses among these for each request. */
const NOTES_LENGTH = 12_000;

/** Writes the working copies and index entries of the skills that have changed. */
export async function publishSkills(workspace: Workspace): Promise<void> {
  const { store } = workspace;
  const skills = await loadSkills(store, { published: 0 });
  const versions = await loadVersions(store, skills.filter(isActive));
  const notes = await loadNotes(
    store,
    skills.map(({ id }) => id),
  );

  const published: StoredSkill[] = [];
  for (const skill of skills) {
    const copy = await updateCopy(
      workspace,
      skill,
      versions.get(skill.id),
      notes.get(skill.id) ?? [],
    );
    published.push({ ...skill, copy, published: true });
  }
  await saveSkills(store, published);

  const view = await loadView(workspace);
  const entries = await entriesOf(workspace, view, recalledOf(skills, view), versions);
  const removed = skills.filter((skill) => !isRecalled(skill, view)).map(({ id }) => id);
  const lexicon = readyLexicon(workspace);
  try {
    publishChanges(indexFolder(workspace), { entries, removed, projects: view.projects, lexicon });
    await publishAgenda(workspace);
  } catch (error) {
    if (!(error instanceof BadIndexError)) throw error;
    await rebuildIndex(workspace);
  }
}

export async function rebuildIndex(workspace: Workspace): Promise<void> {
  const view = await loadView(workspace);
  const skills = await loadSkills(workspace.store, { state: 'active' });
  const versions = await loadVersions(workspace.store, skills);
  const entries = await entriesOf(workspace, view, recalledOf(skills, view), versions);
  const lexicon = readyLexicon(workspace);
  publish(indexFolder(workspace), { entries, projects: view.projects, lexicon });
  await publishAgenda(workspace);
  await publishProfile(workspace);
}

/** Makes the folder hold the wanted version, or nothing. An edit is left to be adopted. */
async function updateCopy(
  workspace: Workspace,
  skill: StoredSkill,
  wanted: Version | undefined,
  notes: StoredNote[],
): Promise<StoredSkill['copy']> {
  const folder = copyFolder(workspace, skill);
  if (isBlocked(folder)) return undefined;
  if (isTouched(folder, skill)) return skill.copy;
  // The user may be in the middle of that edit.
  if (hasHeldEdit(skill) && hasCopy(folder)) return skill.copy;

  const present = hasCopy(folder) ? skill.copy : undefined;
  if (present && present.version !== wanted?.number) {
    const outdated = await loadVersion(workspace.store, { id: skill.id, ...present });
    removeMirror(folder, notes);
    removeCopy(folder, outdated.files);
  }
  if (!wanted) return undefined;
  if (present?.version !== wanted.number) writeCopy(folder, wanted.files);
  // A skill that was added with a file of this name keeps it as it is.
  if (!wanted.files.some(({ path }) => path === NOTES_FILE)) mirrorNotes(folder, notes);
  return { version: wanted.number, stamp: stampOf(folder) };
}

export async function entriesOf(
  workspace: Workspace,
  view: View,
  skills: StoredSkill[],
  versions: Map<string, Version>,
): Promise<IndexEntry[]> {
  const ids = skills.map(({ id }) => id);
  const experienceOf = await loadExperience(workspace.store, ids);
  const notes = await loadNotes(workspace.store, ids);

  return skills.map((skill) => {
    const { files, procedure } = versionOf(versions, skill);
    const text = skillText(files) ?? '';
    return {
      id: skill.id,
      skill: view.skill(skill),
      projectId: skill.project || undefined,
      body: withoutMarkers(parseSkillText(text).body),
      keywords: declaredKeywords(text),
      isManual: isManual(skill, files) || undefined,
      procedure,
      notes: notesByProject(notes.get(skill.id) ?? []),
      brief: briefOf(skill, procedure),
      ...learnedOf(skill, procedure, experienceOf(skill.id)),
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
