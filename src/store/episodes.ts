import { sql } from 'kysely';
import type { Episode } from '../episode/episode.ts';
import { localDayOf } from '../text/local-time.ts';
import { unique } from '../text/tally.ts';
import { timeBounds } from './clock.ts';
import { withoutForgotten } from './forgotten.ts';
import { markSettled } from './offers.ts';
import { type Store, selectInBatches, upsert } from './store.ts';
import { parseStored } from './stored-json.ts';
import { type EpisodeRow, NO_PROJECT } from './tables.ts';
import { markUnmined } from './unmined.ts';

export interface PlacedEpisode {
  episode: Episode;
  project: string;
}

type Row = Omit<EpisodeRow, 'owner'>;

/**
 * Stores episodes, marks their projects for mining, and returns those that were new or changed.
 * A later copy wins only with at least as many calls, and stays in the first copy's session.
 */
export async function saveEpisodes(
  store: Store,
  given: PlacedEpisode[],
  now: string,
): Promise<Pick<Episode, 'id' | 'session'>[]> {
  const placed = await withoutForgotten(store, given);
  const stored = await rowsById(store, unique(placed.map(({ episode }) => episode.id)));
  const latest = new Map(stored);
  let arrival = await lastArrival(store);
  // With a clock that has fallen back, they would have expired by the time that it is right.
  const [, importedAt] = await timeBounds(store.db, now);

  for (const { episode, project } of placed) {
    const earlier = latest.get(episode.id);
    if (!earlier) {
      latest.set(episode.id, firstRow({ episode, project }, importedAt, ++arrival));
    } else if (episode.calls.length >= earlier.calls) {
      latest.set(episode.id, laterRow(earlier, episode));
    }
  }

  const changed = await saveChanged(store, [...latest.values()], stored);
  await markSettled(store, unique(changed.map((row) => row.session)), false);
  return changed;
}

/** Adds to stored episodes what the hooks saw: the skills that guided them, and rewrites. */
export async function amendEpisodes(store: Store, episodes: Episode[]): Promise<void> {
  const ids = episodes.map(({ id }) => id);
  const stored = await rowsById(store, ids);
  const rows = episodes.flatMap((episode) => {
    const earlier = stored.get(episode.id);
    return earlier ? [laterRow(earlier, episode)] : [];
  });
  await saveChanged(store, rows, stored);
}

async function saveChanged(store: Store, rows: Row[], stored: Map<string, Row>): Promise<Row[]> {
  const changed = rows.filter((row) => row.body !== stored.get(row.id)?.body);
  await upsert(store, 'episodes', 'id', changed);
  await markUnmined(store, unique(changed.map((row) => row.project)));
  return changed;
}

function firstRow({ episode, project }: PlacedEpisode, now: string, arrival: number): Row {
  return {
    id: episode.id,
    project,
    session: episode.session,
    position: episode.position,
    calls: episode.calls.length,
    happened_at: episode.at ?? now,
    imported_at: now,
    arrival,
    body: JSON.stringify(episode),
  };
}

function laterRow(earlier: Row, episode: Episode): Row {
  const { session, position } = earlier;
  const body = JSON.stringify(withAmendments({ ...episode, session, position }, earlier));
  return { ...earlier, calls: episode.calls.length, body };
}

/** A transcript does not hold what the hooks saw, so reading it again must not undo that. */
function withAmendments(episode: Episode, row: Row): Episode {
  const earlier: Episode = parseStored(row.body);
  const guidedBy = unique([...earlier.guidedBy, ...episode.guidedBy]);
  const rewrites = episode.rewrites ?? earlier.rewrites;
  if (!rewrites) return { ...episode, guidedBy };
  const outcome = episode.outcome === 'rejected' ? 'rejected' : 'corrected';
  return { ...episode, guidedBy, outcome, rewrites };
}

async function rowsById({ db, owner }: Store, ids: string[]): Promise<Map<string, Row>> {
  const rows = await selectInBatches(ids, (batch) =>
    db
      .selectFrom('episodes')
      .selectAll()
      .where('owner', '=', owner)
      .where('id', 'in', batch)
      .orderBy('id'),
  );
  return new Map(rows.map(({ owner: _, ...row }) => [row.id, row]));
}

async function lastArrival({ db, owner }: Store): Promise<number> {
  const row = await db
    .selectFrom('episodes')
    .select(({ fn }) => fn.max('arrival').as('last'))
    .where('owner', '=', owner)
    .executeTakeFirst();
  return row?.last ?? 0;
}

export async function episodesById(store: Store, ids: string[]): Promise<Map<string, Episode>> {
  const rows = await rowsById(store, ids);
  return new Map([...rows.values()].map((row) => [row.id, parseStored(row.body)]));
}

export async function placedEpisodes(store: Store, ids: string[]): Promise<PlacedEpisode[]> {
  const rows = await rowsById(store, ids);
  return [...rows.values()].map(({ project, body }) => ({ project, episode: parseStored(body) }));
}

/** The local days with a request after `last`, in order. `NO_PROJECT` stands for any project. */
export async function daysWorked(
  { db, owner }: Store,
  project: string,
  last: string,
): Promise<string[]> {
  const rows = await db
    .selectFrom('episodes')
    .select(({ fn }) => [fn.min('happened_at').as('start'), fn.max('happened_at').as('end')])
    .where(({ and }) => and(project === NO_PROJECT ? { owner } : { owner, project }))
    .where('happened_at', '>=', last)
    .groupBy(sql`substr(happened_at, 1, 10)`)
    .execute();
  // A day in UTC touches two local days at most, and its first and last request tell which.
  const times = rows.flatMap(({ start, end }) => [start, end]);
  const days = new Set(times.map((time) => localDayOf(Date.parse(time))));
  return [...days].filter((day) => day > last).sort();
}

/** A project's latest episodes, oldest first. Those without a time come as they were read. */
export async function recentEpisodes(
  { db, owner }: Store,
  project: string,
  limit: number,
): Promise<Episode[]> {
  const rows = await db
    .selectFrom('episodes')
    .select('body')
    .where('owner', '=', owner)
    .where('project', '=', project)
    .orderBy('happened_at', 'desc')
    .orderBy('arrival', 'desc')
    .limit(limit)
    .execute();
  return rows.reverse().map((row) => parseStored(row.body));
}

/** Oldest first, with those of its subagents. */
export async function sessionEpisodes({ db, owner }: Store, session: string): Promise<Episode[]> {
  const rows = await db
    .selectFrom('episodes')
    .select('body')
    .where(({ and }) => and({ owner, session }))
    .orderBy('happened_at')
    .orderBy('position')
    .orderBy('arrival')
    .execute();
  return rows.map((row) => parseStored(row.body));
}

/** Oldest first. */
export async function episodesSince({ db, owner }: Store, time: Date): Promise<PlacedEpisode[]> {
  const rows = await db
    .selectFrom('episodes')
    .select(['project', 'body'])
    .where('owner', '=', owner)
    .where('happened_at', '>=', time.toISOString())
    .orderBy('happened_at')
    .orderBy('arrival')
    .execute();
  return rows.map(({ project, body }) => ({ project, episode: parseStored(body) }));
}

/** When the requests since an ISO time were made: in one project, or with `NO_PROJECT` in any. */
export async function requestTimes(
  { db, owner }: Store,
  project: string,
  since: string,
): Promise<number[]> {
  const rows = await db
    .selectFrom('episodes')
    .select('happened_at')
    .where(({ and }) => and(project === NO_PROJECT ? { owner } : { owner, project }))
    .where('happened_at', '>=', since)
    .execute();
  return rows.map((row) => Date.parse(row.happened_at));
}

/** With `inProjects`, the work that has no project is not counted, however much there is. */
export async function countEpisodes(
  { db, owner }: Store,
  { inProjects = false } = {},
): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom('episodes')
    .select(({ fn }) => ['project' as const, fn.countAll().as('count')])
    .where('owner', '=', owner)
    // A range passes over that part of the index, where `!=` would read all of it.
    .$if(inProjects, (query) => query.where('project', '>', NO_PROJECT))
    .groupBy('project')
    .orderBy('project')
    .execute();
  return new Map(rows.map((row) => [row.project, Number(row.count)]));
}

/** When each request was made, where its history says so. The others bear their time of import. */
export async function knownTimes({ db, owner }: Store): Promise<number[]> {
  const rows = await db
    .selectFrom('episodes')
    .select('happened_at')
    .where('owner', '=', owner)
    .whereRef('happened_at', '!=', 'imported_at')
    .execute();
  return rows.map((row) => Date.parse(row.happened_at));
}
