import { projectAt } from '../episode/project.ts';
import { foldersByStandIn, isStandIn } from '../episode/stand-in.ts';
import type { Retirement } from '../skill/proposal.ts';
import { markUnmined, moveEpisodes } from '../store/episodes.ts';
import { eraseProject, type StoredProject } from '../store/projects.ts';
import { loadSkills, type StoredSkill, saveSkills } from '../store/skills.ts';
import type { Workspace } from './workspace.ts';

/** Gives the work of each stand-in to its real project, once that is known. In a transaction. */
export async function joinStandIns(workspace: Workspace, projects: StoredProject[]): Promise<void> {
  const standIns = projects.filter(
    ({ folders, excluded }) => !excluded && folders.every(isStandIn),
  );
  if (standIns.length === 0) return;
  const real = foldersByStandIn(projects.flatMap(({ folders }) => folders));
  for (const { id, folders } of standIns) {
    const folder = real.get(folders[0] ?? '');
    const project = folder && projectAt(folder, projects);
    if (project) await join(workspace, id, project.id);
  }
}

async function join(workspace: Workspace, standIn: string, project: string): Promise<void> {
  const { store } = workspace;
  if (!(await moveEpisodes(store, standIn, project))) return;
  await markUnmined(store, [project]);

  const habits = (await loadSkills(store, { project })).flatMap(({ habit }) => habit?.key ?? []);
  const skills = await loadSkills(store, { project: standIn });
  const twins = skills.filter(({ habit }) => habit && habits.includes(habit.key));
  const others = skills.filter((skill) => !twins.includes(skill));
  await saveSkills(
    store,
    others.map((skill) => ({ ...skill, project, published: false })),
  );
  if (twins.length === 0) return eraseProject(store, standIn);
  const { submit } = await import('./gate/gate.ts');
  await submit(workspace, twins.map(retirementOf), twins);
  // With no episodes left, mining drops its candidates.
  await markUnmined(store, [standIn]);
}

function retirementOf({ project, habit }: StoredSkill): Retirement {
  const reason = 'its real project has this skill';
  return { origin: 'mined', action: 'retire', project, habitKey: habit?.key ?? '', reason };
}
