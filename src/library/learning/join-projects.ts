import { areOneProject, joinedProject, projectAt } from '../../episode/project.ts';
import { foldersByStandIn, isStandIn } from '../../episode/stand-in.ts';
import type { Retirement } from '../../skill/proposal.ts';
import { countEpisodes } from '../../store/episodes.ts';
import { loadRules } from '../../store/forgotten.ts';
import {
  loadProjects,
  moveProject,
  type StoredProject,
  saveProjects,
} from '../../store/projects.ts';
import { eraseSkills, loadSkills, markUnpublished, type StoredSkill } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { markUnmined } from '../../store/unmined.ts';
import { lessonsFile } from '../agent-state/lessons.ts';
import { moveMemories } from '../agent-state/memory-file.ts';
import { moveSessions } from '../agent-state/sessions.ts';
import { isWaiting } from '../states.ts';
import type { Workspace } from '../workspace.ts';

/** Joins the projects that the work in those `met` has shown to be one. In a transaction. */
export async function joinProjects(workspace: Workspace, met: { id: string }[]): Promise<void> {
  await joinStandIns(workspace);
  await joinClones(workspace, new Set(met.map(({ id }) => id)));
}

/** Gives the work of each stand-in to its real project, once that is known. */
async function joinStandIns(workspace: Workspace): Promise<void> {
  const projects = await loadProjects(workspace.store);
  const standIns = projects.filter((it) => !it.excluded && it.folders.every(isStandIn));
  if (standIns.length === 0) return;
  const real = foldersByStandIn(projects.flatMap(({ folders }) => folders));
  for (const standIn of standIns) {
    const folder = real.get(standIn.folders[0] ?? '');
    const project = folder && projectAt(folder, projects);
    if (project) await join(workspace, standIn, project);
  }
}

/** The one with more work takes in the other. What is excluded or forgotten stays as it was named. */
async function joinClones(workspace: Workspace, met: Set<string>): Promise<void> {
  const { store } = workspace;
  const forgotten = new Set((await loadRules(store)).map(({ project }) => project));
  const projects = (await loadProjects(store)).filter(
    (it) => !it.excluded && !forgotten.has(it.id),
  );
  for (const one of projects.filter(({ id }) => met.has(id))) {
    const other = projects.find((it) => it !== one && areOneProject(one, it));
    if (!other) continue;
    const counts = await countEpisodes(store);
    const isLarger = (counts.get(one.id) ?? 0) > (counts.get(other.id) ?? 0);
    const [keeper, part] = isLarger ? [one, other] : [other, one];
    await saveProjects(store, [joinedProject(keeper, part)]);
    await join(workspace, part, keeper);
    // What the two hold together may match a third.
    return joinClones(workspace, met.add(keeper.id));
  }
}

async function join(workspace: Workspace, part: StoredProject, keeper: StoredProject) {
  const { store } = workspace;
  await dropTwins(workspace, part, keeper);
  await moveProject(store, part.id, keeper.id);
  moveMemories(lessonsFile(workspace, part.id), lessonsFile(workspace, keeper.id));
  moveSessions(workspace, part.id, keeper.id);
  await markUnmined(store, [keeper.id, NO_PROJECT]);
  await markUnpublished(store, 'project', [keeper.id]);
  await (await import('../publishing/publish.ts')).rebuildIndex(workspace);
}

/** Of two skills for one habit the keeper's stays, unless it was never in use or must not go. */
async function dropTwins(workspace: Workspace, part: StoredProject, keeper: StoredProject) {
  const { store } = workspace;
  const kept = await loadSkills(store, { project: keeper.id });
  const twins = (await loadSkills(store, { project: part.id })).flatMap((skill) => {
    const twin = kept.find(({ habit }) => habit && habit.key === skill.habit?.key);
    if (!twin) return [];
    const mustStay = skill.pinned || skill.origin !== 'mined';
    return isWaiting(twin) || mustStay ? twin : skill;
  });
  const waiting = twins.filter(isWaiting).map(({ id }) => id);
  await eraseSkills(store, waiting);

  const used = twins.filter((skill) => !isWaiting(skill));
  const { submit } = await import('../gate/gate.ts');
  await submit(workspace, used.map(retirementOf), used);
}

function retirementOf({ project, habit }: StoredSkill): Retirement {
  const reason = 'its folder belongs to a project that has this skill';
  return { origin: 'mined', action: 'retire', project, habitKey: habit?.key ?? '', reason };
}
