import { basename, join } from 'node:path';
import { pathsIn } from '../../store/own-files.ts';
import { groupBy } from '../../text/tally.ts';
import type { Workspace } from '../workspace.ts';
import { dropMemories, type Memory, readMemories } from './memory-file.ts';

/** What the agent has learned in one project, for its later sessions there. */
export interface Lesson extends Memory {
  project: string;
}

export const lessonsFolder = ({ folder }: Workspace) => join(folder, 'lessons');
export const lessonsFile = (workspace: Workspace, project: string) =>
  join(lessonsFolder(workspace), `${project}.md`);

export function allLessons(workspace: Workspace): Lesson[] {
  return pathsIn(lessonsFolder(workspace))
    .filter((file) => file.endsWith('.md'))
    .flatMap((file) => readMemories(file).map((it) => ({ ...it, project: basename(file, '.md') })));
}

export function eraseLessons(workspace: Workspace, gone: Lesson[]): void {
  for (const [project, own] of groupBy(gone, (lesson) => lesson.project)) {
    dropMemories(lessonsFile(workspace, project), own);
  }
}
