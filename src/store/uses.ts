import type { Outcome } from '../episode/episode.ts';
import { batches, insert, type Store, selectInBatches } from './store.ts';
import { parseStored } from './stored-json.ts';
import type { EventRow } from './tables.ts';

/** What became of a skill in one episode. It is kept as an event, and holds no text. */
export interface Use {
  /** How a hook offered it in this very episode. */
  offered?: { occasion: string; score: number };
  /** The agent read it. */
  loaded: boolean;
  /** Its steps occurred. */
  followed: boolean;
  /** The episode's, where that concerns the skill, and otherwise `silent`. */
  outcome: Outcome;
}

export interface PlacedUse {
  skill: string;
  version: number;
  episode: string;
  at: string;
  use: Use;
}

const USE = 'use';
/** The sequence of every use. Uses go by their time, and only what the user said is numbered. */
export const UNNUMBERED = 0;

/** An episode is judged anew as it grows and is answered, so its uses are replaced whole. */
export async function replaceUses(
  store: Store,
  episodes: string[],
  uses: PlacedUse[],
): Promise<void> {
  const { db, owner } = store;
  for (const batch of batches(episodes)) {
    await db
      .deleteFrom('events')
      .where(({ and }) => and({ owner, type: USE }))
      .where('episode', 'in', batch)
      .execute();
  }
  const rows = uses.map(({ skill, version, episode, at, use }) => ({
    id: `${skill}:${episode}`,
    skill,
    version,
    sequence: UNNUMBERED,
    type: USE,
    episode,
    details: JSON.stringify(use),
    created_at: at,
  }));
  await insert(store, 'events', rows);
}

/** The uses of these skills by the skill's id, oldest first: all, or the latest `most` of each. */
export async function loadUses(
  store: Store,
  skills: string[],
  most = Infinity,
): Promise<Map<string, PlacedUse[]>> {
  const counts = await selectInBatches(skills, (batch) =>
    allUses(store)
      .select(({ fn }) => ['skill' as const, fn.countAll().as('count')])
      .where('skill', 'in', batch)
      .groupBy('skill'),
  );
  const whole = counts.filter(({ count }) => Number(count) <= most).map(({ skill }) => skill);
  const rows = await selectInBatches(whole, (batch) =>
    selectUses(store, 'asc').where('skill', 'in', batch),
  );
  for (const { skill } of counts.filter(({ count }) => Number(count) > most)) {
    const latest = selectUses(store, 'desc').where('skill', '=', skill).limit(most);
    rows.push(...(await latest.execute()).reverse());
  }
  const uses = new Map(skills.map((skill): [string, PlacedUse[]] => [skill, []]));
  for (const row of rows) uses.get(row.skill)?.push(fromRow(row));
  return uses;
}

export async function loadAllUses(store: Store): Promise<PlacedUse[]> {
  return (await selectUses(store, 'asc').execute()).map(fromRow);
}

function allUses({ db, owner }: Store) {
  return db.selectFrom('events').where(({ and }) => and({ owner, sequence: UNNUMBERED }));
}

function selectUses(store: Store, order: 'asc' | 'desc') {
  return allUses(store)
    .select(['skill', 'version', 'episode', 'details', 'created_at'])
    .orderBy('created_at', order)
    .orderBy('id', order);
}

function fromRow(row: Omit<EventRow, 'owner' | 'id' | 'sequence' | 'type'>): PlacedUse {
  const { skill, version, episode, details, created_at: at } = row;
  return { skill, version, episode: episode ?? '', at, use: parseStored(details) };
}
