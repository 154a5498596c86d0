import { contentId } from '../text/hash.ts';
import { eraseRows, rowsOf } from './erasure.ts';
import { insert, type Store } from './store.ts';
import { parseStored } from './stored-json.ts';
import { toJson } from './tables.ts';

/** A call of the curator's that was refused, or that the user may yet dismiss. */
export interface KeptCall {
  project: string;
  call: object;
  /** The episodes that the curator saw. */
  episodes: string[];
  /** The name of the skill, and the version that the call made. */
  skill?: string;
  version?: number;
  /** Set where it was turned down. */
  reasons?: string[];
}

export function markCurated(store: Store, episodes: string[]): Promise<void> {
  const rows = episodes.map((episode) => ({ episode }));
  return insert(store, 'curated', rows);
}

export async function curatedEpisodes(store: Store): Promise<Set<string>> {
  return new Set((await rowsOf(store, 'curated')).map(({ episode }) => episode));
}

/** A call that is made again keeps its first record, with the reason that it was turned down for. */
export function keepCalls(store: Store, calls: KeptCall[], now: string): Promise<void> {
  const rows = calls.map(({ project, call, episodes, skill, version, reasons }) => ({
    id: contentId(project, JSON.stringify(call)),
    project,
    body: JSON.stringify(call),
    episodes: JSON.stringify(episodes),
    skill: skill ?? null,
    version: version ?? null,
    reasons: toJson(reasons),
    created_at: now,
  }));
  return insert(store, 'curator_calls', rows);
}

/** The user has dismissed all that came after this version of a skill. */
export async function turnDownCalls({ db, owner }: Store, skill: string, version: number) {
  await db
    .updateTable('curator_calls')
    .set({ reasons: JSON.stringify(['the user dismissed it']) })
    .where(({ and }) => and({ owner, skill }))
    .where('version', '>', version)
    .execute();
}

/** Oldest first. */
export async function turnedDownCalls<Call>({ db, owner }: Store, project: string) {
  const rows = await db
    .selectFrom('curator_calls')
    .select(['body', 'reasons'])
    .where(({ and }) => and({ owner, project }))
    .where('reasons', 'is not', null)
    .orderBy('created_at')
    .orderBy('id')
    .execute();
  return rows.map(({ body, reasons }) => ({
    call: parseStored(body) as Call,
    reasons: parseStored(reasons ?? '[]') as string[],
  }));
}

/** Erases what came of these episodes, and the calls that repeat them in other ways. */
export async function eraseCurations(
  store: Store,
  episodes: string[],
  repeats: (call: unknown) => boolean = () => false,
): Promise<void> {
  const gone = new Set(episodes);
  const erased = (await rowsOf(store, 'curator_calls')).filter((row) => {
    const sources: string[] = parseStored(row.episodes);
    return sources.some((id) => gone.has(id)) || repeats([parseStored(row.body), row.reasons]);
  });
  const ids = erased.map(({ id }) => id);
  await eraseRows(store, 'curator_calls', 'id', ids);
  await eraseRows(store, 'curated', 'episode', episodes);
}
