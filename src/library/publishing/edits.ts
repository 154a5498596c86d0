import { join } from 'node:path';
import { problemOf } from '../../hosts/problem.ts';
import { areSameFiles, changedFiles, skillText } from '../../skill/files.ts';
import { readSkillFolder, type SkillFolder } from '../../skill/folder.ts';
import { changesSkillText, withRendered } from '../../skill/from-procedure.ts';
import { parseSkill, parseSkillText } from '../../skill/parse.ts';
import { procedureText, readProcedure } from '../../skill/procedure-file.ts';
import type { EditedProposal } from '../../skill/proposal.ts';
import { findBlock } from '../../skill/render.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { loadSkills, type StoredSkill, saveSkills } from '../../store/skills.ts';
import { loadVersion, type Version } from '../../store/versions.ts';
import { saveFile } from '../disk.ts';
import { submit } from '../gate/gate.ts';
import type { Problem } from '../reports.ts';
import { testerOf } from '../testing/tester.ts';
import { transact, type Workspace } from '../workspace.ts';
import { hasHeldEdit, recordCopy } from './copies.ts';
import { recordOf } from './records.ts';
import { copyFolder, isTouched, stampOf } from './working-copy.ts';

/**
 * Adopts what the user changed in a working copy as a new version. All that it writes there is
 * the block of `SKILL.md`, after a change of the procedure.
 */
export async function adoptEdit(workspace: Workspace, name: string): Promise<Problem[]> {
  const folder = copyFolder(workspace, { name });
  const [seen] = await loadSkills(workspace.store, { name });
  if (!seen || !isTouched(folder)) return [];
  const stamp = stampOf(folder);
  let found: SkillFolder;
  try {
    found = readSkillFolder(folder);
  } catch (error) {
    // A folder that another process is writing just now is no fault.
    return stampOf(folder) === stamp ? [problemOf(folder, error)] : [];
  }
  const change = await changeIn(workspace, seen, found);

  const { copy, refusal } = await transact(workspace, async (inside): Promise<Adoption> => {
    const [skill] = await loadSkills(inside.store, { name });
    // What has moved on meanwhile is looked at again next time.
    if (skill?.lastVersion !== seen.lastVersion) return {};
    if (stampOf(folder) !== stamp || !isTouched(folder)) return {};
    if ('proposal' in change) return submitEdit(inside, skill, change.proposal, found, stamp);
    await saveSkills(inside.store, [{ ...skill, published: false }]);
    return { copy: { version: change.version, stamp } };
  });
  // Only after the commit, or a failure would leave an edit that passes for a stored version.
  if (copy) recordCopy(folder, copy.version, copy.stamp);
  const fault = refusal ?? readProcedure(found.files).fault;
  return fault ? [{ path: folder, cause: fault }] : [];
}

interface Adoption {
  /** What the working copy now holds, and how its folder then looked. */
  copy?: { version: Version; stamp: string };
  refusal?: string;
}

async function submitEdit(
  workspace: Workspace,
  skill: StoredSkill,
  proposal: EditedProposal,
  found: SkillFolder,
  stamp: string,
): Promise<Adoption> {
  const [ruling] = await submit(workspace, [proposal], [skill]);
  if (ruling?.verdict.decision === 'refuse') return { refusal: ruling.verdict.reasons.join('; ') };

  const folder = copyFolder(workspace, skill);
  const rendered = changedFiles(proposal.files, found.files);
  for (const file of rendered)
    saveFile(join(folder, file.path), Buffer.from(file.content).toString());
  const adopted = ruling?.after ?? skill;
  await saveSkills(workspace.store, [{ ...adopted, published: false }]);
  const version = await loadVersion(workspace.store, {
    id: skill.id,
    version: adopted.lastVersion,
  });
  return { copy: { version, stamp: rendered.length > 0 ? stampOf(folder) : stamp } };
}

/** The version that the folder still holds, or else the edit, with its tests run. */
async function changeIn(
  workspace: Workspace,
  skill: StoredSkill,
  found: SkillFolder,
): Promise<{ version: Version } | { proposal: EditedProposal }> {
  const { store } = workspace;
  const current = await loadVersion(store, skill);
  const record = recordOf(copyFolder(workspace, skill));
  const base = record?.id === skill.id ? await loadVersion(store, record) : undefined;
  const known = base ? [current, base] : await allVersions(workspace, skill);
  const same = known.find(({ files }) => areSameFiles(files, withoutLitter(found, files)));
  if (same) return { version: same };

  const from = base && !hasHeldEdit(skill, record) ? base : current;
  const proposal = proposalFor(skill, from, withoutLitter(found, from.files));
  return { proposal: { ...proposal, tests: await testerOf(workspace).test(proposal.files) } };
}

/** The one in use first. A copy whose record is lost may hold any of them. */
function allVersions({ store }: Workspace, { id, version, lastVersion }: StoredSkill) {
  const numbers = new Set([version, ...Array.from({ length: lastVersion }, (_, at) => at + 1)]);
  return Promise.all([...numbers].map((number) => loadVersion(store, { id, version: number })));
}

export function proposalFor(
  skill: StoredSkill,
  base: Version,
  edited: SkillFile[],
): EditedProposal {
  const { procedure } = readProcedure(edited);
  const isOutdated =
    procedure &&
    changesSkillText(procedure, base.procedure) &&
    blockIn(edited) === blockIn(base.files);
  const files = isOutdated ? withRendered(edited, procedure, skill.name, base.procedure) : edited;
  const [before, after] = [renderedParts(base.files), renderedParts(files)];
  return {
    origin: 'edited',
    action: 'write',
    reason: 'you edited it',
    name: skill.name,
    description: parseSkill(files, skill.name).description,
    files,
    procedure,
    takesOver: skill.origin !== 'mined' || before !== after,
  };
}

const blockIn = (files: SkillFile[]) =>
  findBlock(skillText(files) ?? '')?.inside.replaceAll('\r\n', '\n');

/** All that Wonted writes anew at each update, whichever line ends an editor has saved it with. */
function renderedParts(files: SkillFile[]): string {
  const text = skillText(files) ?? '';
  const parts = [parseSkillText(text).description, blockIn(files), procedureText(files)];
  return parts.join('\n').replaceAll('\r\n', '\n');
}

/** Editors and file browsers leave hidden files behind, which are no edit. */
export const isLitter = (path: string) => /(^|\/)(\.|__pycache__\/)|~$/.test(path);

function withoutLitter(found: SkillFolder, known: SkillFile[]): SkillFile[] {
  const knownPaths = new Set(known.map((file) => file.path));
  return found.files.filter(({ path }) => knownPaths.has(path) || !isLitter(path));
}
