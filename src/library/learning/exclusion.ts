import { resolve } from 'node:path';
import { normalizePath } from '../../episode/paths.ts';
import { type Project, projectAt } from '../../episode/project.ts';
import { loadProjects, type StoredProject, saveProjects } from '../../store/projects.ts';
import { advanceRevision, loadRevision } from '../../store/revisions.ts';
import { markUnpublished } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { markUnmined } from '../../store/unmined.ts';
import { expandHome } from '../../text/file.ts';
import { unique } from '../../text/tally.ts';
import type { Workspace } from '../workspace.ts';

/** An entry of the `exclude` setting, with a folder spelled out so that it holds from anywhere. */
export function absoluteEntry(typed: string, userHome: string): string {
  const entry = expandHome(typed.trim(), userHome);
  return /^\.\.?([\\/]|$)/.test(entry) ? resolve(entry) : entry;
}

/** An entry is a project's name, a folder in it, or a folder above it. */
export function projectsNamedBy<Known extends Pick<Project, 'name' | 'folders'>>(
  entry: string,
  projects: Known[],
): Known[] {
  // A Mac may keep an accent apart from its letter, where a keyboard types them as one.
  const spellings = unique([entry, entry.normalize('NFC'), entry.normalize('NFD')]);
  return unique(spellings.flatMap((spelling) => projectsSpelled(spelling, projects)));
}

function projectsSpelled<Known extends Pick<Project, 'name' | 'folders'>>(
  entry: string,
  projects: Known[],
): Known[] {
  const holder = projectAt(entry, projects);
  const prefix = normalizePath(entry).replace(/\/?$/, '/');
  return projects.filter(
    (project) =>
      project === holder ||
      project.name.toLowerCase() === entry.toLowerCase() ||
      project.folders.some((folder) => folder.startsWith(prefix)),
  );
}

export function withExclusions(projects: Project[], exclude: string[]): StoredProject[] {
  const excluded = new Set(exclude.flatMap((entry) => projectsNamedBy(entry, projects)));
  return projects.map((project) => ({ ...project, excluded: excluded.has(project) }));
}

/**
 * Stores the projects that were met, and brings all projects into line with the setting.
 * Call it in a transaction. Skills leave or enter recall when they are next published.
 */
export async function updateProjects(
  { store }: Workspace,
  exclude: string[],
  met: Project[] = [],
): Promise<StoredProject[]> {
  const stored = new Map((await loadProjects(store)).map((project) => [project.id, project]));
  const latest = new Map([...stored.values(), ...met].map((project) => [project.id, project]));
  const projects = withExclusions([...latest.values()], exclude);

  const idsWhere = (holds: (project: StoredProject, before?: StoredProject) => boolean) =>
    projects.filter((project) => holds(project, stored.get(project.id))).map(({ id }) => id);
  const flipped = idsWhere(({ excluded }, before) => before?.excluded === !excluded);
  const spread = idsWhere(({ folders }, before) => before?.folders.length !== folders.length);
  const changed = new Set([...flipped, ...met.map(({ id }) => id)]);

  await saveProjects(
    store,
    projects.filter(({ id }) => changed.has(id)),
  );
  await markUnpublished(store, 'project', flipped);
  // Every revision of the index has all projects' folders. A new one may lie inside another project.
  if (spread.length > 0 && (await loadRevision(store)).number > 0) await advanceRevision(store);
  if (flipped.length > 0) await markUnmined(store, [...flipped, NO_PROJECT]);
  return projects;
}
