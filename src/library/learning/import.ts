import type { Episode, Workplace } from '../../episode/episode.ts';
import {
  assignProjects,
  isNamedIn,
  mergeVisits,
  type Project,
  placeKey,
  type Visit,
} from '../../episode/project.ts';
import { locate } from '../../episode/repository.ts';
import { foldersByStandIn } from '../../episode/stand-in.ts';
import { readHistory } from '../../hosts/read-history.ts';
import { episodesSince, saveEpisodes } from '../../store/episodes.ts';
import { forgottenAmong, loadRules } from '../../store/forgotten.ts';
import { type Bookmark, FAILED, saveBookmarks } from '../../store/history-files.ts';
import { loadProjects } from '../../store/projects.ts';
import type { Store } from '../../store/store.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { tally } from '../../text/tally.ts';
import type { Problem } from '../reports.ts';
import type { LearnOptions } from '../requests.ts';
import { timestamp, userWorkspace, type Workspace } from '../workspace.ts';
import { Backlog } from './backlog.ts';
import { updateProjects } from './exclusion.ts';
import { joinProjects } from './join-projects.ts';

/** What was read. None of it is stored yet. */
export interface Readings {
  files: FileReading[];
  own: Work;
  /** The work of other people whom a host serves, by their ids for `forUser`. */
  others: Map<string, Work>;
  /** The ids in a host that are the owner's own. */
  ownIds: string[];
}

/** One person's episodes, and where each file's took place. */
class Work {
  readonly backlog = new Backlog();
  readonly visits = new Map<string, Visit[]>();

  add(path: string, episodes: Episode[]): void {
    for (const episode of episodes) this.backlog.add(episode);
    const visits = this.visits.get(path) ?? [];
    visits.push(...mergeVisits(episodes.flatMap(visitOf)));
    this.visits.set(path, visits);
  }
}

interface FileReading {
  bookmark: Bookmark;
  problems: Problem[];
  /** Nothing at all could be read from it. */
  hasFailed: boolean;
}

/** Reads each file on from its bookmark's cursor. */
export async function readFiles(
  bookmarks: Bookmark[],
  ownIds: string[],
  onProgress: LearnOptions['onProgress'],
): Promise<Readings> {
  const readings: Readings = { files: [], own: new Work(), others: new Map(), ownIds };
  for (const bookmark of bookmarks) {
    readings.files.push(await readFile(bookmark, readings));
    onProgress?.({ stage: 'reading', done: readings.files.length, total: bookmarks.length });
  }
  return readings;
}

async function readFile(bookmark: Bookmark, readings: Readings): Promise<FileReading> {
  const problems: Problem[] = [];
  let { cursor, stamp } = bookmark;
  let count = 0;
  let isBroken = false;
  for await (const batch of readHistory(bookmark.path, cursor)) {
    splitByUser(batch.episodes, bookmark.path, readings);
    problems.push(...batch.problems);
    cursor = batch.cursor;
    count += batch.episodes.length;
    isBroken = batch.failure !== undefined;
    // With no stamp the file is tried again, although it has not changed.
    if (isBroken) stamp = batch.failure === 'passing' ? '' : stamp + FAILED;
  }
  return { bookmark: { ...bookmark, stamp, cursor }, problems, hasFailed: isBroken && count === 0 };
}

function splitByUser(episodes: Episode[], path: string, { own, others, ownIds }: Readings): void {
  const isOwn = ({ user }: Episode) => !user || ownIds.includes(user);
  own.add(path, episodes.filter(isOwn));
  for (const episode of episodes) {
    if (!episode.user || isOwn(episode)) continue;
    const work = others.get(episode.user) ?? new Work();
    work.add(path, [episode]);
    others.set(episode.user, work);
  }
}

function visitOf({ workplace, files }: Episode): Visit[] {
  return workplace ? [{ workplace, files }] : [];
}

/** The projects of a first import, each with the number of its episodes. */
export function projectsRead({ own }: Readings) {
  const { met, projectOf } = placeWork(own, []);
  const projectOfId = new Map<string, string>();
  for (const part of own.backlog.parts()) {
    for (const episode of part) projectOfId.set(episode.id, projectOf(episode));
  }
  return { met, counts: new Map(tally(projectOfId.values())) };
}

/** The projects that this work is in, and the id of the one that an episode belongs to. */
function placeWork(work: Work, known: Project[]) {
  const locateOnce = rememberingLocate();
  const visits = [...work.visits.values()].flat();
  const real = foldersByStandIn([
    ...known.flatMap(({ folders }) => folders),
    ...visits.map(({ workplace }) => workplace.folder),
  ]);
  const located = visits.map(({ workplace, files }) => {
    const folder = real.get(workplace.folder) ?? workplace.folder;
    return { workplace: locateOnce({ ...workplace, folder }), files };
  });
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
  { files, own, others }: Readings,
  exclude: string[],
): Promise<{ id: string; session: string }[]> {
  const { changed, skipped, forgotten } = await storeWork(workspace, own, exclude);
  for (const [user, work] of others) {
    await storeWork(userWorkspace(workspace, user), work, exclude);
  }
  const bookmarks = files.map(({ bookmark }) =>
    withoutTraces(bookmark, skipped.get(bookmark.path) ?? [], forgotten),
  );
  await saveBookmarks(workspace.store, bookmarks);
  return changed;
}

/** Copies to the owner what was read under these ids before they claimed them. */
export async function claimWork(workspace: Workspace, ids: string[], exclude: string[]) {
  const work = new Work();
  for (const id of ids) {
    const theirs = await episodesSince(userWorkspace(workspace, id).store, new Date(0));
    work.add(
      id,
      theirs.map(({ episode }) => episode),
    );
  }
  await storeWork(workspace, work, exclude);
}

/** Returns the episodes that changed and, for each file, the excluded projects that it holds. */
async function storeWork(workspace: Workspace, work: Work, exclude: string[]) {
  const { store } = workspace;
  const known = await loadProjects(store);
  const { met, projectOf } = placeWork(work, known);
  const unknown = met.filter(({ id }) => !known.some((project) => project.id === id));
  const forgotten = await whollyForgotten(store, unknown, work, projectOf);
  const remembered = met.filter((project) => !forgotten.includes(project));
  const projects = await updateProjects(workspace, exclude, remembered);
  const excluded = new Set(projects.filter((project) => project.excluded).map(({ id }) => id));
  const skipped = new Map<string, string[]>();
  for (const [path, visits] of work.visits) {
    skipped.set(
      path,
      visits.map(projectOf).filter((project) => excluded.has(project)),
    );
  }

  const now = timestamp(workspace);
  const changed = new Map<string, { id: string; session: string }>();
  for (const part of work.backlog.parts()) {
    const kept = part
      .map((episode) => ({ episode, project: projectOf(episode) }))
      .filter(({ project }) => !excluded.has(project));
    const saved = await saveEpisodes(store, kept, now);
    for (const { id, session } of saved) changed.set(id, { id, session });
  }
  await joinProjects(workspace, met);
  return { changed: [...changed.values()], skipped, forgotten };
}

/** Those of these projects in which all of this work is forgotten. Not even their names are kept. */
async function whollyForgotten(
  store: Store,
  projects: Project[],
  work: Work,
  projectOf: (episode: Episode) => string,
): Promise<Project[]> {
  if (projects.length === 0 || (await loadRules(store)).length === 0) return [];
  const alive = new Set<string>();
  for (const part of work.backlog.parts()) {
    const placed = part.map((episode) => ({ episode, project: projectOf(episode) }));
    const forgotten = await forgottenAmong(store, placed);
    for (const { episode, project } of placed) if (!forgotten.has(episode.id)) alive.add(project);
  }
  return projects.filter(({ id }) => !alive.has(id));
}

/** A cursor may hold text of the file, so none is kept where anything was passed over. */
function withoutTraces(bookmark: Bookmark, skipped: string[], forgotten: Project[]): Bookmark {
  const namesForgotten = forgotten.some((project) => isNamedIn(bookmark.cursor ?? '', project));
  if (skipped.length === 0 && !namesForgotten) return bookmark;
  return { ...bookmark, cursor: undefined, skippedProjects: [...new Set(skipped)] };
}
