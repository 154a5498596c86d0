import { resolve } from 'node:path';
import { projectAt } from '../../episode/project.ts';
import { rootAbove } from '../../episode/repository.ts';
import { loadProjects } from '../../store/projects.ts';
import { WontedError } from '../../text/error.ts';
import { findVisible } from '../find.ts';
import { type Scope, scopeAt } from '../for-agents/scope.ts';
import type { NoteReceipt } from '../reports.ts';
import type { NoteOptions } from '../requests.ts';
import { transact, type Workspace } from '../workspace.ts';
import { takeNote } from './take-note.ts';

/** The user's note. On a global skill, it stays in the project where it was written. */
export async function takeOwnNote(
  workspace: Workspace,
  exclude: string[],
  name: string,
  text: string,
  { cwd }: NoteOptions = {},
): Promise<NoteReceipt> {
  const note = { text, origin: 'user' };
  const scope =
    cwd === undefined ? undefined : await projectScope(workspace, resolve(cwd), exclude);
  if (!scope || (await findVisible(workspace, name)).skill.project) {
    return takeNote(workspace, name, note);
  }

  const { project } = scope;
  if (project.excluded) {
    const message = `${project.name} is excluded, so it keeps no note. Write one for everywhere.`;
    throw new WontedError('wrong-state', message);
  }
  await transact(workspace, scope.settle);
  const skill = await takeNote(workspace, name, { ...note, project: project.id });
  return { ...skill, notedIn: project.name };
}

/** A folder is in a project if Wonted knows it as one, or if it lies in a repository. */
async function projectScope(
  workspace: Workspace,
  cwd: string,
  exclude: string[],
): Promise<Scope | undefined> {
  const isInProject = rootAbove(cwd) ?? projectAt(cwd, await loadProjects(workspace.store));
  return isInProject ? scopeAt(workspace, cwd, exclude) : undefined;
}
