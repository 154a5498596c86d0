import type { Kysely } from 'kysely';
import { slicesOf } from '../text/tally.ts';
import type { Tables } from './tables.ts';

/** The database as one owner sees it. Every query is confined to that owner's rows. */
export interface Store {
  db: Kysely<Tables>;
  owner: string;
}

export type OwnedTable = Exclude<keyof Tables, 'migrations'>;
type Row<Table extends OwnedTable> = Omit<Tables[Table], 'owner'>;

/** With the widest table this stays under the parameter limits of SQLite and PostgreSQL. */
export const ROWS_PER_QUERY = 500;

export const batches = <T>(items: T[]) => slicesOf(items, ROWS_PER_QUERY);

/** For a query whose table is not known until it runs. */
export const untyped = (db: Store['db']) =>
  db as unknown as Kysely<Record<string, Record<string, unknown>>>;

/** Runs a query that takes a list, however long the list is. */
export async function selectInBatches<Key, Result>(
  keys: Key[],
  select: (batch: Key[]) => { execute(): Promise<Result[]> },
): Promise<Result[]> {
  const results: Result[][] = [];
  for (const batch of batches(keys)) results.push(await select(batch).execute());
  return results.flat();
}

/** Adds rows. One whose key is already there is left as it is. */
export async function insert<Table extends OwnedTable>(
  store: Store,
  table: Table,
  rows: Row<Table>[],
): Promise<void> {
  for (const batch of batches<object>(rows)) {
    await inserting(store, table, batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/** Adds rows, or replaces those with the same key. Of two that share a key, the last stays. */
export async function upsert<Table extends OwnedTable>(
  store: Store,
  table: Table,
  key: keyof Row<Table> & string,
  rows: Row<Table>[],
): Promise<void> {
  const columns = Object.keys(rows[0] ?? {}).filter((column) => column !== key);
  // PostgreSQL refuses a statement that changes one row twice.
  const latest = new Map(rows.map((row) => [storable(row[key]), row]));
  for (const batch of batches<object>([...latest.values()])) {
    await inserting(store, table, batch)
      .onConflict((conflict) =>
        conflict
          .columns(['owner', key])
          .doUpdateSet(({ ref }) =>
            Object.fromEntries(columns.map((column) => [column, ref(`excluded.${column}`)])),
          ),
      )
      .execute();
  }
}

/** The callers have checked the rows against their table, so any table will do here. */
function inserting({ db, owner }: Store, table: string, rows: object[]) {
  return untyped(db)
    .insertInto(table)
    .values(rows.map((row) => ({ owner, ...row })));
}

/**
 * A value as either database is given it. PostgreSQL's text can hold neither a NUL nor half of a
 * surrogate pair. JSON columns keep theirs, as escapes.
 */
export function storable(value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll('\0', '').toWellFormed() : value;
}
