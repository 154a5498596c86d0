import { isText, skillText, textIn } from '../../skill/files.ts';
import { approvedVersions } from '../../store/events.ts';
import { loadLineage } from '../../store/lineage.ts';
import type { StoredSkill } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { loadVersion, type Version } from '../../store/versions.ts';
import { badInput, WontedError } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { unique } from '../../text/tally.ts';
import { isManual } from '../adding/manual.ts';
import { teamSkill } from '../layers/visible.ts';
import { notesOf } from '../notes/notes.ts';
import { findAsEdited, restoreCopies } from '../publishing/sync.ts';
import { hasCuratorsQuestion, latestOf } from '../states.ts';
import { loadView } from '../views.ts';
import { teamOf, type Workspace } from '../workspace.ts';
import type { SkillReading } from './api.ts';
import type { Scope } from './scope.ts';

const NOTES_BUDGET = 4000;

/** Of the team's skill, a user's agent sees only the version in use. */
async function readable(workspace: Workspace, scope: Scope, name: string, number?: number) {
  const shared = await teamSkill(workspace, name, scope.sees);
  if (!shared) return { keeper: workspace, skill: await findAsEdited(workspace, name, scope.sees) };
  if (number !== undefined && number !== shared.version) {
    throw badInput(`${name} is the team's, and at version ${shared.version}.`);
  }
  return { keeper: teamOf(workspace), skill: { ...shared, reasons: [] } };
}

export async function read(
  workspace: Workspace,
  scope: Scope,
  name: string,
  number?: number,
  request?: string,
): Promise<SkillReading> {
  const { keeper, skill } = await readable(workspace, scope, name, number);
  await restoreCopies(keeper, [skill]);
  const version = await versionAsked(keeper, skill, number);
  const writers = unique([workspace, keeper]);
  const notesBy = (writer: Workspace) =>
    notesOf(writer, skill, NOTES_BUDGET / writers.length, scope.project.id, request);
  return {
    ...(await loadView(keeper)).skill(skill),
    version: version.number,
    latestVersion: latestOf(skill).version,
    // The curator's reasons quote its words.
    reasons: hasCuratorsQuestion(skill) ? ['the curator proposed it'] : skill.reasons,
    tests: version.tests,
    isManual: isManual(skill, version.files),
    text: skillText(version.files) ?? '',
    files: version.files.map(({ path }) => path).sort(),
    notes: (await Promise.all(writers.map(notesBy))).flat(),
  };
}

export async function readFile(
  workspace: Workspace,
  scope: Scope,
  name: string,
  path: string,
  number?: number,
): Promise<string> {
  const { keeper, skill } = await readable(workspace, scope, name, number);
  const { files } = await versionAsked(keeper, skill, number);
  const file = files.find((candidate) => candidate.path === path);
  if (!file) {
    const paths = files.map((other) => other.path).sort();
    throw badInput(`${name} has no ${path}. It has ${paths.join(', ')}.`);
  }
  if (!isText(file) || file.content.length > LIMITS.agentRead) {
    const message = `${path} is binary, or over ${LIMITS.agentRead / 1000} kB.`;
    throw badInput(`${message} An active skill has it in its folder.`);
  }
  return textIn(file);
}

async function versionAsked(
  { store }: Workspace,
  { id, name, state, version: current, lastVersion }: StoredSkill,
  number = current,
): Promise<Version> {
  if (!(number >= 1 && number <= lastVersion)) {
    throw badInput(`${name} has versions 1 to ${lastVersion}.`);
  }
  const version = await loadVersion(store, { id, version: number });
  const isInUse = state === 'active' && number === current;
  if (!isInUse && (await isUnreviewedCuration(store, version))) {
    const whose = `Version ${number} of ${name} is the curator's`;
    throw new WontedError('wrong-state', `${whose}, and the user has not approved it.`);
  }
  return version;
}

/** A tool result may have planted its words. That holds also once it is dismissed or overtaken. */
async function isUnreviewedCuration(store: Store, { skill, number, procedure }: Version) {
  const descent = (await loadLineage(store, skill)).find((it) => it.number === number);
  const isCurators = descent?.author === 'curator' || procedure?.polish !== undefined;
  if (!isCurators || !descent?.heldFor.length) return false;
  return !(await approvedVersions(store, skill)).includes(number);
}
