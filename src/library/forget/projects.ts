import { isNamedIn } from '../../episode/project.ts';
import { countEpisodes } from '../../store/episodes.ts';
import { rowsOf } from '../../store/erasure.ts';
import { dropCursors } from '../../store/history-files.ts';
import { eraseProject, loadProjects } from '../../store/projects.ts';
import { allLessons } from '../agent-state/lessons.ts';
import { listSessions } from '../agent-state/sessions.ts';
import type { Workspace } from '../workspace.ts';
import type { Loss } from './loss.ts';

/** Erases the projects of which nothing is left. An excluded one must still be recognised. */
export async function eraseEmptyProjects(workspace: Workspace, loss: Loss): Promise<void> {
  const { store } = workspace;
  const inUse = new Set((await countEpisodes(store)).keys());
  for (const table of ['skills', 'notes', 'profile'] as const) {
    for (const { project } of await rowsOf(store, table)) inUse.add(project);
  }
  for (const { project } of allLessons(workspace)) inUse.add(project);
  for (const { project } of listSessions(workspace)) inUse.add(project);
  const isTouched = (id: string) => loss.reaches(id) || loss.selection.mayCover(id);
  const empty = (await loadProjects(store)).filter(
    ({ id, excluded }) => isTouched(id) && !excluded && !inUse.has(id),
  );
  for (const { id } of empty) await eraseProject(store, id);
  await dropCursors(store, (cursor) => empty.some((project) => isNamedIn(cursor, project)));
}
