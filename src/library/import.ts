import type { Episode, Workplace } from '../episode/episode.ts';
import {
  assignProjects,
  mergeVisits,
  type Project,
  placeKey,
  type Visit,
} from '../episode/project.ts';
import { locate } from '../episode/repository.ts';
import { readHistory } from '../hosts/read-history.ts';
import { saveEpisodes } from '../store/episodes.ts';
import { type Bookmark, saveBookmarks } from '../store/history-files.ts';
import { loadProjects } from '../store/projects.ts';
import { NO_PROJECT } from '../store/tables.ts';
import { Backlog } from './backlog.ts';
import { updateProjects } from './exclusion.ts';
import type { Problem } from './reports.ts';
import type { LearnOptions } from './requests.ts';
import { timestamp, type Workspace } from './workspace.ts';

/** What was read. None of it is stored yet. */
export interface Readings {
  files: FileReading[];
  backlog: Backlog;
}

interface FileReading {
  bookmark: Bookmark;
  visits: Visit[];
  problems: Problem[];
  /** Nothing at all could be read from it. */
  hasFailed: boolean;
}

/** Reads each file on from its bookmark's cursor. */
export async function readFiles(
  bookmarks: Bookmark[],
  onProgress: LearnOptions['onProgress'],
): Promise<Readings> {
  const files: FileReading[] = [];
  const backlog = new Backlog();
  for (const bookmark of bookmarks) {
    files.push(await readFile(bookmark, backlog));
    onProgress?.({ stage: 'reading', done: files.length, total: bookmarks.length });
  }
  return { files, backlog };
}

async function readFile(bookmark: Bookmark, backlog: Backlog): Promise<FileReading> {
  const visits: Visit[] = [];
  const problems: Problem[] = [];
  let { cursor } = bookmark;
  let count = 0;
  for await (const batch of readHistory(bookmark.path, cursor)) {
    for (const episode of batch.episodes) backlog.add(episode);
    visits.push(...mergeVisits(batch.episodes.flatMap(visitOf)));
    problems.push(...batch.problems);
    cursor = batch.cursor;
    count += batch.episodes.length;
  }
  // A file that failed as a whole is tried again, since the cause may lie outside it.
  const isBroken = problems.some(({ line }) => line === undefined);
  const stamp = isBroken ? '' : bookmark.stamp;
  const hasFailed = isBroken && count === 0;
  return { bookmark: { ...bookmark, stamp, cursor }, visits, problems, hasFailed };
}

function visitOf({ workplace, files }: Episode): Visit[] {
  return workplace ? [{ workplace, files }] : [];
}

/** The projects of a first import, each with the number of its episodes. */
export function projectsRead({ files, backlog }: Readings) {
  const { met, projectOf } = placeFiles(files, []);
  const projectOfId = new Map<string, string>();
  for (const part of backlog.parts()) {
    for (const episode of part) projectOfId.set(episode.id, projectOf(episode));
  }
  const counts = new Map<string, number>();
  for (const id of projectOfId.values()) counts.set(id, (counts.get(id) ?? 0) + 1);
  return { met, counts };
}

/** The projects that these files hold work of, and the id of the one that some work belongs to. */
function placeFiles(files: FileReading[], known: Project[]) {
  const locateOnce = rememberingLocate();
  const visits = files.flatMap((file) => file.visits);
  const located = visits.map((visit) => ({ ...visit, workplace: locateOnce(visit.workplace) }));
  const projects = assignProjects(located, known);
  const places = new Map(visits.map(({ workplace }, at) => [placeKey(workplace), projects[at]]));
  const projectOf = ({ workplace }: Pick<Episode, 'workplace'>) =>
    (workplace && places.get(placeKey(workplace))?.id) ?? NO_PROJECT;
  return { met: [...new Set(projects)], projectOf };
}

/** Many files share a workplace, and the disk is asked about each only once. */
function rememberingLocate(): typeof locate {
  const located = new Map<string, Workplace>();
  return (workplace) => {
    const key = placeKey(workplace);
    const found = located.get(key) ?? locate(workplace);
    located.set(key, found);
    return found;
  };
}

/** Call it in a transaction, so that a bookmark never runs ahead of the episodes. */
export async function storeReadings(
  workspace: Workspace,
  { files, backlog }: Readings,
  exclude: string[],
): Promise<{ session: string }[]> {
  const { store } = workspace;
  const { met, projectOf } = placeFiles(files, await loadProjects(store));
  const projects = await updateProjects(workspace, exclude, met);
  const excluded = new Set(projects.filter((project) => project.excluded).map(({ id }) => id));

  const bookmarks = files.map(({ bookmark, visits }) => {
    const skipped = visits.map(projectOf).filter((project) => excluded.has(project));
    return withSkipped(bookmark, skipped);
  });
  await saveBookmarks(store, bookmarks);

  const now = timestamp(workspace);
  const changed = new Map<string, { session: string }>();
  for (const part of backlog.parts()) {
    const kept = part
      .map((episode) => ({ episode, project: projectOf(episode) }))
      .filter(({ project }) => !excluded.has(project));
    const saved = await saveEpisodes(store, kept, now);
    for (const { id, session } of saved) changed.set(id, { session });
  }
  return [...changed.values()];
}

/** A cursor may hold text of the file, so none is kept where anything was passed over. */
function withSkipped(bookmark: Bookmark, skipped: string[]): Bookmark {
  if (skipped.length === 0) return bookmark;
  return { ...bookmark, cursor: undefined, skippedProjects: [...new Set(skipped)] };
}
