import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { problemOf } from '../../hosts/problem.ts';
import { generalise } from '../../learn/generalise.ts';
import { mine } from '../../learn/mine.ts';
import type { Proposal } from '../../skill/proposal.ts';
import { recentEpisodes } from '../../store/episodes.ts';
import { loadProjectPlaces, type ProjectPlaces } from '../../store/projects.ts';
import { eraseSkills, loadSkills, type StoredSkill } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { markUnmined, takeUnmined } from '../../store/unmined.ts';
import { loadVersions, versionOf } from '../../store/versions.ts';
import { readText } from '../../text/file.ts';
import { existingIn } from '../existing/in-scope.ts';
import { changeOf, type Ruling, submit } from '../gate/gate.ts';
import { findTargets } from '../gate/targets.ts';
import { correctionsIn, learnProfile } from '../profile/learn.ts';
import type { Change, Problem } from '../reports.ts';
import type { LearnOptions } from '../requests.ts';
import { isWaiting } from '../states.ts';
import { retireUnfounded } from '../upkeep/unfounded.ts';
import { loadView, summarize, type View } from '../views.ts';
import { transact, type Workspace } from '../workspace.ts';
import { busiestFirst } from './intake.ts';

const WINDOW_EPISODES = 3000;
const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md'];

/** Mines these projects in turn. `undefined` stands for what applies everywhere, and comes last. */
export async function mineProjects(
  workspace: Workspace,
  scopes: (ProjectPlaces | undefined)[],
  onProgress: LearnOptions['onProgress'],
): Promise<{ changes: Change[]; problems: Problem[] }> {
  const rulings: Ruling[] = [];
  const problems: Problem[] = [];
  const total = scopes.filter(Boolean).length;
  for (const [done, project] of scopes.entries()) {
    onProgress?.({ stage: 'mining', done, total });
    const instructions = project ? readInstructions(project, problems) : '';
    rulings.push(
      ...(await transact(workspace, (inside) => mineScope(inside, project, instructions))),
    );
  }

  const view = await loadView(workspace);
  const changes = rulings.flatMap((ruling) => changeIn(ruling, view));
  return { changes, problems: [...problems, ...rulings.flatMap(faultIn)] };
}

/** Mines in the caller's transaction. Work that `erased` skills guided stays no evidence. */
export async function mineAgain(workspace: Workspace, erased: StoredSkill[]): Promise<void> {
  // In the order of `learn`, so that names fall as they did.
  const { projects } = await busiestFirst(workspace.store);
  for (const project of [...projects, undefined]) {
    await mineScope(workspace, project, project ? readInstructions(project, []) : '', erased);
  }
}

async function mineScope(
  workspace: Workspace,
  project: ProjectPlaces | undefined,
  instructions: string,
  erased: StoredSkill[] = [],
): Promise<Ruling[]> {
  const { store } = workspace;
  const scope = project?.id ?? NO_PROJECT;
  if (!(await takeUnmined(store, scope)) || project?.excluded) return [];

  const skills = (await loadSkills(store, { project: scope })).filter((skill) => skill.habit);
  const known = [...skills, ...erased.filter((skill) => skill.project === scope)].flatMap(
    ({ name, state, habit }) => (habit ? [{ name, state, habit }] : []),
  );
  const episodes = await recentEpisodes(store, scope, WINDOW_EPISODES);
  const existing = episodes.length > 0 ? await existingIn(workspace, scope) : [];
  const profile = await learnProfile(workspace, scope, episodes);
  const feedback = await correctionsIn(store, scope);
  const proposals: Proposal[] = [
    ...(episodes.length > 0
      ? mine({ project, episodes, known, instructions, existing, profile, feedback })
      : []),
    ...(project ? [] : generalise(await projectSkills(workspace))),
  ];

  const stale = unproposedAmong(skills, proposals).filter(isWaiting);
  await eraseSkills(
    store,
    stale.map(({ id }) => id),
  );
  const founded = proposals.filter((it) => !('evidence' in it && it.evidence?.lacks.length));
  // Of two proposals on one habit the first counts.
  proposals.unshift(...(await retireUnfounded(store, unproposedAmong(skills, founded), episodes)));

  const rulings = await submit(
    workspace,
    proposals,
    skills.filter((it) => !stale.includes(it)),
  );
  if (project && rulings.some(({ after }) => after)) await markUnmined(store, [NO_PROJECT]);
  return rulings;
}

function unproposedAmong(skills: StoredSkill[], proposals: Proposal[]): StoredSkill[] {
  const targets = [...findTargets(proposals, skills)];
  const proposed = new Set(
    targets.filter(([{ action }]) => action === 'write').map(([, skill]) => skill),
  );
  return skills.filter((skill) => !proposed.has(skill));
}

async function projectSkills({ store }: Workspace) {
  const included = (await loadProjectPlaces(store)).filter(({ excluded }) => !excluded);
  const ids = new Set(included.map(({ id }) => id));
  const active = await loadSkills(store, { state: 'active', origin: 'mined' });
  const skills = active.filter(({ project }) => ids.has(project));
  const versions = await loadVersions(store, skills);

  return skills.flatMap((skill) => {
    const { project, kind, name, habit, evidence } = skill;
    const { procedure } = versionOf(versions, skill);
    return habit && evidence && procedure
      ? [{ project, kind, name, habit, procedure, evidence }]
      : [];
  });
}

function readInstructions({ folders }: ProjectPlaces, problems: Problem[]): string {
  const paths = folders.flatMap((folder) => INSTRUCTION_FILES.map((name) => join(folder, name)));
  const texts = new Set<string>();
  for (const path of paths.filter((candidate) => existsSync(candidate))) {
    try {
      texts.add(readText(path));
    } catch (error) {
      problems.push(problemOf(path, error));
    }
  }
  return [...texts].join('\n');
}

function changeIn(ruling: Ruling, view: View): Change[] {
  const { proposal, after } = ruling;
  const change = changeOf(ruling);
  if (!change || !after) return [];
  const evidence = summarize(after.evidence);
  return [{ change, skill: view.skill(after), reason: proposal.reason, evidence }];
}

function faultIn({ proposal, verdict, before }: Ruling): Problem[] {
  if (verdict.decision !== 'refuse' || !verdict.isFault || proposal.action !== 'write') return [];
  const cause = `the gate refused this skill: ${verdict.reasons.join('; ')}`;
  return [{ path: before?.name ?? proposal.name, cause }];
}
