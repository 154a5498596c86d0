import { isDeepStrictEqual } from 'node:util';
import { WontedError } from '../text/error.ts';
import { type Db, exclusively } from './database.ts';
import { lockTables } from './postgres.ts';
import { ROWS_PER_QUERY, untyped } from './store.ts';

type Row = Record<string, unknown>;

const PAGE_BYTES = 4_000_000;

/**
 * Copies every table from SQLite into an empty PostgreSQL database, all or nothing, while neither
 * has another writer. Returns the number of rows in each.
 */
export function copyDatabase(from: Db, to: Db): Promise<Record<string, number>> {
  return exclusively(from, 'move', (source) =>
    exclusively(to, 'move', async (target) => {
      const tables = await tablesOf(source);
      await lockTables(target, tables);
      await requireEmpty(target);
      const counts: Record<string, number> = {};
      for (const table of tables) counts[table] = await copyTable(source, target, table);
      return counts;
    }),
  );
}

export async function requireEmpty(db: Db): Promise<void> {
  for (const table of await tablesOf(db)) {
    if (!(await untyped(db).selectFrom(table).selectAll().limit(1).executeTakeFirst())) continue;
    const message = `The target is not empty: its table ${table} has rows. Nothing was moved.`;
    throw new WontedError('wrong-state', `${message} Give a new database.`);
  }
}

/** Asked of the database, so that no table is ever missed. Each has its own migrations. */
async function tablesOf(db: Db): Promise<string[]> {
  const names = (await db.introspection.getTables()).map(({ name }) => name);
  return names.filter((name) => name !== 'migrations');
}

async function copyTable(source: Db, target: Db, table: string): Promise<number> {
  const differs = () =>
    new WontedError('bad-database', `The copy of ${table} differs from it, so nothing was moved.`);
  for await (const page of pagesOf(source, table)) {
    const stored = await untyped(target).insertInto(table).values(page).returningAll().execute();
    if (!isDeepStrictEqual(stored, page)) throw differs();
  }
  const rows = await countRows(source, table);
  if (rows !== (await countRows(target, table))) throw differs();
  return rows;
}

async function* pagesOf(db: Db, table: string): AsyncGenerator<Row[]> {
  let page: Row[] = [];
  let bytes = 0;
  for await (const row of untyped(db).selectFrom(table).selectAll().stream()) {
    page.push(row);
    for (const value of Object.values(row)) bytes += sizeOf(value);
    if (page.length < ROWS_PER_QUERY && bytes < PAGE_BYTES) continue;
    yield page;
    page = [];
    bytes = 0;
  }
  if (page.length > 0) yield page;
}

const sizeOf = (value: unknown) =>
  typeof value === 'string' || Buffer.isBuffer(value) ? value.length : 0;

async function countRows(db: Db, table: string): Promise<number> {
  const { rows } = await untyped(db)
    .selectFrom(table)
    .select(({ fn }) => fn.countAll<number>().as('rows'))
    .executeTakeFirstOrThrow();
  return rows;
}
