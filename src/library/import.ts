import type { Episode, Workplace } from '../episode/episode.ts';
import { assignProjects, type Project } from '../episode/project.ts';
import { locate } from '../episode/repository.ts';
import { type Batch, readHistory } from '../hosts/read-history.ts';
import { saveEpisodes } from '../store/episodes.ts';
import { type Bookmark, saveBookmarks } from '../store/history-files.ts';
import { loadProjects } from '../store/projects.ts';
import { NO_PROJECT } from '../store/tables.ts';
import { updateProjects } from './exclusion.ts';
import type { Problem } from './reports.ts';
import type { LearnOptions } from './requests.ts';
import { timestamp, type Workspace } from './workspace.ts';

/** What was read from one file. None of it is stored yet. */
export interface Reading {
  bookmark: Bookmark;
  episodes: Episode[];
  problems: Problem[];
}

/** Reads each file on from its bookmark's cursor. */
export async function readFiles(
  bookmarks: Bookmark[],
  onProgress: LearnOptions['onProgress'],
): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const bookmark of bookmarks) {
    readings.push(await readFile(bookmark));
    onProgress?.({ stage: 'reading', done: readings.length, total: bookmarks.length });
  }
  return readings;
}

async function readFile(bookmark: Bookmark): Promise<Reading> {
  const batches: Batch[] = [];
  for await (const batch of readHistory(bookmark.path, bookmark.cursor)) batches.push(batch);
  const problems = batches.flatMap((batch) => batch.problems);
  // A file that failed as a whole is tried again, since the cause may lie outside it.
  const stamp = problems.some(({ line }) => line === undefined) ? '' : bookmark.stamp;
  return {
    bookmark: { ...bookmark, stamp, cursor: batches.at(-1)?.cursor },
    episodes: batches.flatMap((batch) => batch.episodes),
    problems,
  };
}

/** The project of each episode that has a workplace. */
export function placeEpisodes(readings: Reading[], known: Project[]): Map<Episode, Project> {
  const locateOnce = rememberingLocate();
  const visits = readings
    .flatMap((reading) => reading.episodes)
    .flatMap((episode) => {
      const { workplace, files } = episode;
      return workplace ? [{ episode, workplace: locateOnce(workplace), files }] : [];
    });
  const projects = assignProjects(visits, known);
  const places = new Map<Episode, Project>();
  for (const [at, { episode }] of visits.entries()) {
    const project = projects[at];
    if (project) places.set(episode, project);
  }
  return places;
}

/** Many episodes share a workplace, and the disk is asked about each only once. */
function rememberingLocate(): typeof locate {
  const located = new Map<string, Workplace>();
  return (workplace) => {
    const key = JSON.stringify(workplace);
    const found = located.get(key) ?? locate(workplace);
    located.set(key, found);
    return found;
  };
}

/** Call it in a transaction, so that a bookmark never runs ahead of the episodes. */
export async function storeReadings(
  workspace: Workspace,
  readings: Reading[],
  exclude: string[],
): Promise<{ session: string }[]> {
  const { store } = workspace;
  const places = placeEpisodes(readings, await loadProjects(store));
  const projects = await updateProjects(workspace, exclude, [...new Set(places.values())]);
  const excluded = new Set(projects.filter((project) => project.excluded).map(({ id }) => id));
  const projectOf = (episode: Episode) => places.get(episode)?.id ?? NO_PROJECT;

  const bookmarks = readings.map(({ bookmark, episodes }) =>
    withSkipped(
      bookmark,
      episodes.map(projectOf).filter((project) => excluded.has(project)),
    ),
  );
  const kept = readings
    .flatMap((reading) => reading.episodes)
    .map((episode) => ({ episode, project: projectOf(episode) }))
    .filter(({ project }) => !excluded.has(project));
  await saveBookmarks(store, bookmarks);
  return saveEpisodes(store, kept, timestamp(workspace));
}

/** A cursor may hold text of the file, so none is kept where anything was passed over. */
function withSkipped(bookmark: Bookmark, skipped: string[]): Bookmark {
  if (skipped.length === 0) return bookmark;
  return { ...bookmark, cursor: undefined, skippedProjects: [...new Set(skipped)] };
}
