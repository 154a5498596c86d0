import { isAbsolute } from 'node:path';
import { assignProject, projectAt } from '../../episode/project.ts';
import { locate } from '../../episode/repository.ts';
import { loadProjects, type StoredProject } from '../../store/projects.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { badInput, WontedError } from '../../text/error.ts';
import { isFolder } from '../../text/file.ts';
import { updateProjects, withExclusions } from '../learning/exclusion.ts';
import type { Workspace } from '../workspace.ts';

/** The part of the library that an agent works in. */
export interface Scope {
  /** It need not be stored yet. */
  project: StoredProject;
  /** A skill that it does not see is as good as unknown. */
  sees(skill: Pick<StoredSkill, 'project'>): boolean;
  /** Stores the project, so that a skill can belong to it. Call it in a transaction. */
  settle(inside: Workspace): Promise<unknown>;
}

/** For an agent that works in no folder of this machine. */
export const EVERYWHERE: Scope = {
  project: { id: NO_PROJECT, name: '', folders: [], remotes: [], files: [], excluded: false },
  sees: (skill) => skill.project === NO_PROJECT,
  settle: async () => {},
};

export async function scopeAt(
  workspace: Workspace,
  cwd: string,
  exclude: string[],
): Promise<Scope> {
  if (!isAbsolute(cwd) || !isFolder(cwd)) {
    throw badInput(`cwd must be the absolute path of a folder that exists, not ${cwd}.`);
  }
  const known = await loadProjects(workspace.store);
  const placeAmong = (projects: StoredProject[]) =>
    assignProject(locate({ folder: cwd }), [], projects);
  const own = placeAmong(known);
  const projects = withExclusions([own, ...known.filter(({ id }) => id !== own.id)], exclude);

  // A repository that is new to Wonted may lie in a known project, whose skills recall finds here.
  const around = [own.id, projectAt(cwd, known)?.id];
  const included = projects.filter(({ id, excluded }) => around.includes(id) && !excluded);
  const visible = new Set([NO_PROJECT, ...included.map(({ id }) => id)]);
  return {
    project: { ...own, excluded: !visible.has(own.id) },
    sees: (skill) => visible.has(skill.project),
    settle: async (inside) =>
      updateProjects(inside, exclude, [placeAmong(await loadProjects(inside.store))]),
  };
}

export function requireIncluded({ project }: Pick<Scope, 'project'>): void {
  if (!project.excluded) return;
  const message = `The user has excluded ${project.name}, so nothing from it is kept.`;
  throw new WontedError('wrong-state', message);
}
