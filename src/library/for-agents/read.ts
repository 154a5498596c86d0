import { isText, skillText, textIn } from '../../skill/files.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { loadVersion, type Version } from '../../store/versions.ts';
import { WontedError } from '../../text/error.ts';
import { isManual } from '../adding/manual.ts';
import { findSkill } from '../find.ts';
import { notesOf } from '../notes/notes.ts';
import { adoptEdits, restoreCopies } from '../publishing/sync.ts';
import { latestOf } from '../states.ts';
import { loadView } from '../views.ts';
import type { Workspace } from '../workspace.ts';
import type { SkillReading } from './api.ts';
import type { Scope } from './scope.ts';

const NOTES_BUDGET = 4000;
const MAX_FILE_BYTES = 200_000;

/** The skill with the user's edits adopted. Another project's skill is as good as unknown. */
export async function currentSkill(workspace: Workspace, scope: Scope, name: string) {
  await adoptEdits(workspace, [await findSkill(workspace, name, scope.sees)]);
  return findSkill(workspace, name, scope.sees);
}

export async function read(
  workspace: Workspace,
  scope: Scope,
  name: string,
  number?: number,
  request?: string,
): Promise<SkillReading> {
  const skill = await currentSkill(workspace, scope, name);
  await restoreCopies(workspace, [skill]);
  const version = await versionAsked(workspace, skill, number);
  return {
    ...(await loadView(workspace)).skill(skill),
    version: version.number,
    latestVersion: latestOf(skill).version,
    reasons: skill.reasons,
    tests: version.tests,
    isManual: isManual(skill, version.files),
    text: skillText(version.files) ?? '',
    files: version.files.map(({ path }) => path).sort(),
    notes: await notesOf(workspace, skill, NOTES_BUDGET, scope.project.id, request),
  };
}

export async function readFile(
  workspace: Workspace,
  scope: Scope,
  name: string,
  path: string,
  number?: number,
): Promise<string> {
  const skill = await currentSkill(workspace, scope, name);
  const { files } = await versionAsked(workspace, skill, number);
  const file = files.find((candidate) => candidate.path === path);
  if (!file) {
    const paths = files.map((other) => other.path).sort();
    throw new WontedError('bad-input', `${name} has no ${path}. It has ${paths.join(', ')}.`);
  }
  if (!isText(file) || file.content.length > MAX_FILE_BYTES) {
    const message = `${path} is binary, or over ${MAX_FILE_BYTES / 1000} kB.`;
    throw new WontedError('bad-input', `${message} An active skill has it in its folder.`);
  }
  return textIn(file);
}

function versionAsked(
  { store }: Workspace,
  { id, name, version: inUse, lastVersion }: StoredSkill,
  version = inUse,
): Promise<Version> {
  if (version >= 1 && version <= lastVersion) return loadVersion(store, { id, version });
  throw new WontedError('bad-input', `${name} has versions 1 to ${lastVersion}.`);
}
