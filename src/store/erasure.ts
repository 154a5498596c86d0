import type { Episode } from '../episode/episode.ts';
import { batches, type OwnedTable, ROWS_PER_QUERY, type Store, untyped } from './store.ts';
import { parseStored } from './stored-json.ts';
import type { Tables } from './tables.ts';

// The queries of `forget` and retention. They alone change what is otherwise only appended to.

/** They hold no text of anyone's work, and keep it from being read, served or paid for again. */
const OUTLASTING = [
  'forgotten_rules',
  'forgotten_episodes',
  'history_files',
  'model_calls',
  'revisions',
];

/** Deletes the rows that have one of these values in the column, and all that `also` gives. */
export async function eraseRows<Table extends OwnedTable>(
  store: Store,
  table: Table,
  column: keyof Tables[Table] & string,
  values: string[],
  also: Partial<Tables[Table]> = {},
): Promise<void> {
  for (const batch of batches(values)) {
    await untyped(store.db)
      .deleteFrom(table as string)
      .where(({ and }) => and({ ...also, owner: store.owner }))
      .where(column as string, 'in', batch)
      .execute();
  }
}

/** Gives the rows of one skill to another. */
export async function moveRows(store: Store, table: OwnedTable, from: string, to: string) {
  await untyped(store.db)
    .updateTable(table as string)
    .set({ skill: to })
    .where(({ and }) => and({ owner: store.owner, skill: from }))
    .execute();
}

/** All of an owner's rows in one table, in no certain order. */
export async function rowsOf<Table extends OwnedTable>(store: Store, table: Table) {
  const rows = await untyped(store.db)
    .selectFrom(table as string)
    .selectAll()
    .where('owner', '=', store.owner)
    .execute();
  return rows as unknown as Tables[Table][];
}

/** Asked of the database, so that no table is ever missed. */
export async function ownedTables({ db }: Store): Promise<OwnedTable[]> {
  return (await db.introspection.getTables())
    .filter(({ columns }) => columns.some(({ name }) => name === 'owner'))
    .map(({ name }) => name as OwnedTable);
}

export async function eraseOwner(store: Store): Promise<void> {
  for (const table of await ownedTables(store)) {
    if (!OUTLASTING.includes(table)) await eraseRows(store, table, 'owner', [store.owner]);
  }
}

/** Where and when each episode took place. `at` is that of its import where it has no time. */
export function episodePlaces({ db, owner }: Store) {
  return db
    .selectFrom('episodes')
    .select(['id', 'project', 'session', 'happened_at as at'])
    .where('owner', '=', owner)
    .orderBy('arrival')
    .execute();
}

/** Every episode in the order of arrival, or only those that a skill may have guided. */
export async function* eachEpisode({ db, owner }: Store, { guidedOnly = false } = {}) {
  const all = db.selectFrom('episodes').select(['arrival', 'body']).where('owner', '=', owner);
  const wanted = guidedOnly ? all.where('body', 'like', '%"guidedBy":["%') : all;
  const pageAfter = (arrival: number) =>
    wanted.where('arrival', '>', arrival).orderBy('arrival').limit(ROWS_PER_QUERY).execute();
  let last: number | undefined = 0;
  while (last !== undefined) {
    const rows = await pageAfter(last);
    for (const { body } of rows) yield parseStored(body) as Episode;
    last = rows.at(-1)?.arrival;
  }
}

export async function replaceEpisode({ db, owner }: Store, episode: Episode): Promise<void> {
  await db
    .updateTable('episodes')
    .set({ body: JSON.stringify(episode) })
    .where(({ and }) => and({ owner, id: episode.id }))
    .execute();
}

/** The verdicts stay, without their text. */
export async function blankEvents({ db, owner }: Store, ids: string[]): Promise<void> {
  for (const batch of batches(ids)) {
    await db
      .updateTable('events')
      .set({ details: '{}' })
      .where('owner', '=', owner)
      .where('id', 'in', batch)
      .execute();
  }
}
