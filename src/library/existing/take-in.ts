import { basename, extname } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { type Problem, problemOf } from '../../hosts/problem.ts';
import { POLICY_FILE, SKILL_FILE } from '../../skill/files.ts';
import { parseSkillText } from '../../skill/parse.ts';
import type { AddedProposal, SourceGone } from '../../skill/proposal.ts';
import { loadProjects } from '../../store/projects.ts';
import { loadSkills, type StoredSkill, saveSkills } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { markUnmined } from '../../store/unmined.ts';
import { readText } from '../../text/file.ts';
import { redact } from '../../text/redact.ts';
import { changeOf, submit } from '../gate/gate.ts';
import type { Workspace } from '../workspace.ts';
import type { Source } from './sources.ts';

/** Passes what is new, changed or gone through the gate. Call it in a transaction. */
export async function takeIn(
  workspace: Workspace,
  changed: Source[],
  gone: StoredSkill[],
): Promise<Problem[]> {
  const { store } = workspace;
  const problems: Problem[] = [];
  const proposals = changed.flatMap((source) => {
    try {
      return [proposalFor(source)];
    } catch (error) {
      problems.push(problemOf(source.path, error));
      return [];
    }
  });
  const moved = await followMoves(workspace, changed, gone);
  const retirements = gone.filter(({ id }) => !moved.has(id)).map(retirementOf);
  const rulings = await submit(workspace, [...proposals, ...retirements], await loadSkills(store));

  // What the miner must add to these skills may be different now.
  const projects = rulings.flatMap((it) => (changeOf(it) && it.after ? it.after.project : []));
  const everywhere = projects.includes(NO_PROJECT) ? await loadProjects(store) : [];
  await markUnmined(store, [...new Set([...projects, ...everywhere.map(({ id }) => id)])]);
  return problems;
}

/** Only its text and its policy are kept, for recall. Its other files are used where they lie. */
function proposalFor({ path, file, policy, project, stamp }: Source): AddedProposal {
  const text = redact(markdownOf(file));
  if (text.trim() === '') throw new Error('it holds no text');
  const files = [{ path: SKILL_FILE, content: Buffer.from(text) }];
  if (policy) files.push({ path: POLICY_FILE, content: Buffer.from(redact(readText(policy))) });
  const ownName = basename(path, path === file ? extname(file) : '');
  const { name, description } = parseSkillText(text, ownName);
  return {
    origin: 'added',
    action: 'write',
    reason: `found in ${path}`,
    name,
    description,
    source: path,
    sourceStamp: stamp,
    project,
    files,
  };
}

/** Gemini CLI's commands are TOML. */
function markdownOf(file: string): string {
  const text = readText(file);
  if (extname(file) !== '.toml') return text;
  const { description = '', prompt = '' } = parseToml(text);
  return `---\ndescription: ${JSON.stringify(description)}\n---\n${prompt}\n`;
}

/** A plugin's folder changes with each version. Its skills keep their names and their notes. */
async function followMoves({ store }: Workspace, changed: Source[], gone: StoredSkill[]) {
  const skills = await loadSkills(store);
  const known = new Set(skills.map(({ source }) => source));
  const keyOf = (project: string, path = '') => `${project} ${basename(path)}`;
  const goneIds = new Set(gone.map(({ id }) => id));
  const left = new Map(
    skills.filter(({ id }) => goneIds.has(id)).map((it) => [keyOf(it.project, it.source), it]),
  );

  const moved: StoredSkill[] = [];
  for (const { path, project } of changed.filter((source) => !known.has(source.path))) {
    const skill = left.get(keyOf(project, path));
    if (skill) moved.push({ ...skill, source: path, published: false });
    left.delete(keyOf(project, path));
  }
  await saveSkills(store, moved);
  return new Set(moved.map(({ id }) => id));
}

function retirementOf({ source = '' }: StoredSkill): SourceGone {
  return { origin: 'added', action: 'retire', reason: `${source} is gone`, source };
}
