import { parse } from 'yaml';
import { problemOf } from '../hosts/problem.ts';
import { PROCEDURE_FILE, skillText } from '../skill/files.ts';
import { readSkillFolder, type SkillFolder } from '../skill/folder.ts';
import { parseSkillText } from '../skill/parse.ts';
import { type Procedure, procedureSchema } from '../skill/procedure.ts';
import type { EditedProposal } from '../skill/proposal.ts';
import { findBlock } from '../skill/render.ts';
import type { SkillFile } from '../skill/skill.ts';
import { loadSkills, type StoredSkill, saveSkills } from '../store/skills.ts';
import { loadVersion, type Version } from '../store/versions.ts';
import { submit } from './gate/gate.ts';
import type { Problem } from './reports.ts';
import { copyFolder, isTouched, stampOf } from './working-copy.ts';
import { transact, type Workspace } from './workspace.ts';

/** Adopts what the user changed in a working copy as a new version. It never writes there. */
export function adoptEdit(outside: Workspace, name: string): Promise<Problem[]> {
  return transact(outside, async (workspace) => {
    const folder = copyFolder(workspace, { name });
    const [skill] = await loadSkills(workspace.store, { name });
    if (!skill || !isTouched(folder, skill)) return [];

    const stamp = stampOf(folder);
    let found: SkillFolder;
    try {
      found = readSkillFolder(folder);
    } catch (error) {
      return [problemOf(folder, error)];
    }
    const matching = await matchingSkill(workspace, skill, found);
    const copy = { version: matching.version, stamp };
    await saveSkills(workspace.store, [{ ...matching.skill, copy, published: false }]);
    return [];
  });
}

/** The version that the folder holds, which is a new one if the user has changed its files. */
async function matchingSkill(workspace: Workspace, skill: StoredSkill, found: SkillFolder) {
  const { store } = workspace;
  const current = await loadVersion(store, skill);
  const base = skill.copy ? await loadVersion(store, { id: skill.id, ...skill.copy }) : current;
  const same = [current, base].find(({ files }) => isSame(files, withoutLitter(found, files)));
  if (same) return { skill, version: same.number };

  const [ruling] = await submit(workspace, [proposalFor(skill, base, found)], [skill]);
  const adopted = ruling?.after ?? skill;
  return { skill: adopted, version: adopted.version };
}

function proposalFor(skill: StoredSkill, base: Version, found: SkillFolder): EditedProposal {
  const files = withoutLitter(found, base.files);
  const [before, after] = [ownParts(base.files), ownParts(files)];
  return {
    origin: 'edited',
    action: 'write',
    reason: 'you edited it',
    name: skill.name,
    description: found.description,
    files,
    procedure: base.procedure && procedureIn(files),
    takesOver: skill.origin !== 'mined' || before !== after,
  };
}

/** All that Wonted writes anew at each update, whichever line ends an editor has saved it with. */
function ownParts(files: SkillFile[]): string {
  const text = skillText(files) ?? '';
  const parts = [parseSkillText(text).description, findBlock(text)?.inside, procedureText(files)];
  return parts.join('\n').replaceAll('\r\n', '\n');
}

function procedureText(files: SkillFile[]): string {
  return new TextDecoder().decode(files.find(({ path }) => path === PROCEDURE_FILE)?.content);
}

/** The file is kept whatever it holds, but only a valid procedure is followed. */
function procedureIn(files: SkillFile[]): Procedure | undefined {
  try {
    return procedureSchema.parse(parse(procedureText(files), { logLevel: 'error' }));
  } catch {
    return undefined;
  }
}

/** Editors and file browsers leave hidden files behind, which are no edit. */
export const isLitter = (path: string) => /(^|\/)(\.|__pycache__\/)|~$/.test(path);

function withoutLitter(found: SkillFolder, known: SkillFile[]): SkillFile[] {
  const knownPaths = new Set(known.map((file) => file.path));
  return found.files.filter(({ path }) => knownPaths.has(path) || !isLitter(path));
}

function isSame(files: SkillFile[], others: SkillFile[]): boolean {
  const contents = new Map(others.map((file) => [file.path, file.content]));
  const isEqual = ({ path, content }: SkillFile) => {
    const other = contents.get(path);
    return other !== undefined && Buffer.compare(content, other) === 0;
  };
  return files.length === others.length && files.every(isEqual);
}
