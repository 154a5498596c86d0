import { resolve } from 'node:path';
import { findHistoryFiles, type HistoryFile } from '../../hosts/find-history.ts';
import type { UserPlaces } from '../../hosts/host.ts';
import { watchClock } from '../../store/clock.ts';
import { countEpisodes } from '../../store/episodes.ts';
import { type Bookmark, FAILED, loadStamps, withCursors } from '../../store/history-files.ts';
import { loadProjectPlaces, type ProjectPlaces } from '../../store/projects.ts';
import type { Store } from '../../store/store.ts';
import type { LearnReport, Problem, ProjectSummary } from '../reports.ts';
import type { LearnOptions } from '../requests.ts';
import { timestamp, transact, type Workspace } from '../workspace.ts';
import { updateProjects, withExclusions } from './exclusion.ts';
import type { Readings } from './import.ts';
import { eraseExpired } from './retention.ts';

/** Where an owner's history is, and what may be kept of it. */
export interface HistorySource {
  /** Searched when the caller names no paths. They need not exist. */
  folders: string[];
  /** The owner's ids in a host that serves several people. */
  ownIds?: string[];
  /** Adds entries to the lasting list of excluded projects, and returns the whole list. */
  exclude(entries: string[]): string[];
  /** Whose hosts to look in for the skills that they already have. */
  user?: UserPlaces;
}

export interface Intake {
  files: LearnReport['files'];
  episodes: { id: string; session: string }[];
  users: string[];
  problems: Problem[];
}

/** Returns the projects known so far. */
export async function applyRetentionAndExclusions(
  workspace: Workspace,
  source: HistorySource,
  { exclude = [] }: LearnOptions,
) {
  await watchClock(workspace.store.db, timestamp(workspace));
  return transact(workspace, async (inside) => {
    await eraseExpired(inside);
    return updateProjects(inside, source.exclude(exclude));
  });
}

/** Stores what is new in the history at these paths. `known` are the projects stored so far. */
export async function takeInHistory(
  workspace: Workspace,
  source: HistorySource,
  paths: string[],
  known: ProjectPlaces[],
  options: LearnOptions,
): Promise<Intake> {
  const { store } = workspace;
  const found = findHistoryFiles(paths);
  const bookmarkOf = await loadStamps(
    store,
    found.files.map(({ path }) => path),
  );
  const unread = await withCursors(store, unreadFiles(found.files, bookmarkOf, known, options));
  const { read, problems, ...work } = await importFiles(workspace, unread, source, options);
  const files = { read, unchanged: found.files.length - unread.length };
  return { ...work, files, problems: [...found.problems, ...problems] };
}

/** The files that have changed, or that hold a project which is no longer excluded. */
function unreadFiles(
  files: HistoryFile[],
  bookmarkOf: (path: string) => Bookmark | undefined,
  projects: ProjectPlaces[],
  { paths = [] }: LearnOptions,
): Bookmark[] {
  const named = new Set(paths.map((path) => resolve(path)));
  const excluded = new Set(projects.filter((project) => project.excluded).map(({ id }) => id));
  return files.flatMap(({ path, size, mtimeMs }) => {
    const stamp = `${size} ${mtimeMs}`;
    const last = bookmarkOf(path);
    // Whoever asks for this very file is told again why it cannot be read.
    if (last?.stamp === stamp + FAILED && !named.has(path)) return [];
    const isRead = last?.stamp === stamp && last.skippedProjects.every((id) => excluded.has(id));
    return isRead ? [] : [{ path, stamp, skippedProjects: [] }];
  });
}

/** A project may be known from no more than a skill that an agent wrote there. */
async function isFirstImport({ store }: Workspace): Promise<boolean> {
  const counts = await countEpisodes(store);
  return (await loadProjectPlaces(store)).every(({ id, excluded }) => !excluded && !counts.has(id));
}

async function importFiles(
  workspace: Workspace,
  unread: Bookmark[],
  source: HistorySource,
  { chooseProjects, onProgress }: LearnOptions,
) {
  if (unread.length === 0) return { read: 0, episodes: [], users: [], problems: [] };
  const { readFiles, storeReadings } = await import('./import.ts');
  const readings = await readFiles(unread, source.ownIds ?? [], onProgress);

  const shouldAsk = chooseProjects && (await isFirstImport(workspace));
  const offered = shouldAsk ? await projectsIn(readings, source.exclude([])) : [];
  const chosen = shouldAsk && offered.length > 0 ? await chooseProjects(offered) : [];

  const episodes = await transact(workspace, (inside) =>
    storeReadings(inside, readings, source.exclude(chosen)),
  );
  const read = readings.files.filter((file) => !file.hasFailed).length;
  const users = [...readings.others.keys()];
  return { read, episodes, users, problems: readings.files.flatMap((file) => file.problems) };
}

async function projectsIn(readings: Readings, exclude: string[]): Promise<ProjectSummary[]> {
  const { projectsRead } = await import('./import.ts');
  const { met, counts } = projectsRead(readings);
  return withExclusions(met, exclude)
    .map((project) => summaryOf(project, counts, []))
    .sort((a, b) => b.episodes - a.episodes);
}

/** All projects, with the number of each one's episodes by its id. */
export async function busiestFirst(store: Store) {
  const projects = await loadProjectPlaces(store);
  const counts = await countEpisodes(store, { inProjects: true });
  projects.sort((a, b) => (counts.get(b.id) ?? 0) - (counts.get(a.id) ?? 0));
  return { projects, counts };
}

export function summaryOf(
  { id, name, folders, excluded }: ProjectPlaces,
  counts: Map<string, number>,
  known: ProjectPlaces[],
): ProjectSummary {
  const isNew = !known.some((project) => project.id === id);
  return { name, folders, episodes: counts.get(id) ?? 0, isNew, excluded };
}
