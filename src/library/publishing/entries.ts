import type { IndexEntry } from '../../recall/entry.ts';
import { skillText } from '../../skill/files.ts';
import { declaredKeywords, parseSkillText } from '../../skill/parse.ts';
import { withoutMarkers } from '../../skill/render.ts';
import { loadNotes, type StoredNote } from '../../store/notes.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { type Version, versionOf } from '../../store/versions.ts';
import { isManual } from '../adding/manual.ts';
import { latestNotes } from '../notes/notes.ts';
import type { View } from '../views.ts';
import type { Workspace } from '../workspace.ts';
import { briefOf } from './briefs.ts';
import { joinedExperience, loadExperience } from './experience.ts';
import { learnedOf } from './learned.ts';

/** The hook chooses among these for each request. */
const NOTES_LENGTH = 12_000;

export const bodyOf = (text = '') => withoutMarkers(parseSkillText(text).body);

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
      body: bodyOf(text),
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
