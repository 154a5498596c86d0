import { findProject, findSkill } from '../library/find.ts';
import type { Scope } from '../library/for-agents/scope.ts';
import { adoptEdits } from '../library/publishing/sync.ts';
import type { Workspace } from '../library/workspace.ts';
import { allSteps } from '../skill/procedure/steps.ts';
import type { Procedure } from '../skill/procedure.ts';
import { readProcedure } from '../skill/procedure-file.ts';
import type { SkillFile } from '../skill/skill.ts';
import { loadSkills, type StoredSkill } from '../store/skills.ts';
import { loadVersion } from '../store/versions.ts';
import { WontedError } from '../text/error.ts';
import { contentId } from '../text/hash.ts';
import { withoutLearnedRecipients } from './consent/recipients.ts';

/** A skill with the version of it that is in use. */
export interface Runnable extends StoredSkill {
  procedure: Procedure;
  files: SkillFile[];
}

export interface Loaded {
  main: Runnable;
  /** It and all that it uses, by name. */
  skills: Map<string, Runnable>;
  /** Changes when any of them gets a new version. */
  digest: string;
}

/** Loads all that a run may need, so that a missing skill stops it before its first step. */
export async function load(workspace: Workspace, scope: Scope, name: string): Promise<Loaded> {
  const skills = new Map<string, Runnable>();

  async function visit(name: string, users: string[]): Promise<Runnable> {
    if (users.includes(name)) throw cannotRun(name, 'it uses itself');
    const known = skills.get(name);
    if (known) return known;
    const skill = await runnable(workspace, scope, name);
    skills.set(name, skill);
    for (const step of allSteps(skill.procedure.steps)) {
      if (step.kind !== 'skill') continue;
      if (step.steps && !(await isInUse(workspace, step.name, skill.project))) continue;
      await visit(step.name, [...users, name]);
    }
    return skill;
  }

  await requireInScope(workspace, scope, name);
  const main = await visit(name, []);
  const versions = [...skills.values()].map(({ id, version }) => `${id} ${version}`);
  return { main, skills, digest: contentId(...versions) };
}

async function isInUse({ store }: Workspace, name: string, project: string): Promise<boolean> {
  const [skill] = await loadSkills(store, { name });
  return skill?.state === 'active' && skill.project === project;
}

async function runnable(workspace: Workspace, scope: Scope, name: string): Promise<Runnable> {
  const [problem] = await adoptEdits(workspace, [await findSkill(workspace, name)]);
  if (problem) throw cannotRun(name, problem.cause);
  const skill = await findSkill(workspace, name);
  if (skill.state !== 'active') throw cannotRun(name, whyNotInUse(skill));
  if (!scope.sees(skill)) throw cannotRun(name, "it is another project's. Run it from there");

  const { procedure, files } = await loadVersion(workspace.store, skill);
  // A pitfall's steps are ways out of a failure, and not a sequence.
  if (!procedure?.steps.length || skill.kind === 'pitfall') {
    const { fault = 'it is advice for an agent, and has no steps' } = readProcedure(files);
    throw cannotRun(name, fault);
  }
  const isMined = skill.origin === 'mined' || skill.origin === 'curator';
  return { ...skill, files, procedure: isMined ? withoutLearnedRecipients(procedure) : procedure };
}

function whyNotInUse({ name, state }: StoredSkill): string {
  const isWaiting = state === 'candidate' || state === 'draft';
  const command = isWaiting ? 'review --approve' : 'restore';
  return `its state is ${state}. Put it into use with \`wonted ${command} ${name}\``;
}

/** Only for the skill that was asked for: one that it uses must not give another project away. */
async function requireInScope(workspace: Workspace, scope: Scope, name: string): Promise<void> {
  const skill = await findSkill(workspace, name);
  if (skill.state !== 'active' || scope.sees(skill)) return;
  const { name: project, folders, excluded } = await findProject(workspace, skill.project);
  if (excluded) throw cannotRun(name, `its project, ${project}, is excluded`);
  throw cannotRun(name, `it is another project's. Run it in ${folders[0] ?? project}`);
}

const cannotRun = (name: string, why: string) =>
  new WontedError('wrong-state', `Cannot run ${name}: ${why}.`);
