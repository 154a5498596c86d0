import Database from 'better-sqlite3';
import { assemble } from '../episode/assembler.ts';
import { messageOf } from '../text/error.ts';
import { contentId } from '../text/hash.ts';
import type { Batch, DatabaseFormat, Query } from './format.ts';
import { SOURCES } from './hosts.ts';
import { type JsonObject, objectOf, parseOrUndefined } from './json.ts';

/**
 * The episodes of a host's SQLite database, which is opened read-only, a session at a time.
 * Rows change in place, so the cursor holds a mark of each session as it was when it was read.
 */
export async function* readDatabase(path: string, cursor = '{}'): AsyncGenerator<Batch> {
  const database = new Database(path, { readonly: true, fileMustExist: true });
  try {
    const query: Query = (sql, ...values) =>
      database.prepare<unknown[], JsonObject>(sql).all(...values);
    const { host, format } = await formatOf(query);

    function read(id: string): Omit<Batch, 'cursor'> {
      try {
        return { episodes: assemble(host, format.entries(query, id)), problems: [] };
      } catch (error) {
        if (error instanceof Database.SqliteError) throw error;
        return { episodes: [], problems: [{ path, cause: `session ${id}: ${messageOf(error)}` }] };
      }
    }

    const before = marksIn(cursor);
    const marks: string[] = [];
    for (const session of format.sessions(query)) {
      const mark = contentId(JSON.stringify(session));
      marks.push(mark);
      if (!before.has(mark)) yield { ...read(String(session.id)), cursor };
    }
    yield { episodes: [], cursor: JSON.stringify({ marks }), problems: [] };
  } finally {
    database.close();
  }
}

async function formatOf(query: Query): Promise<{ host: string; format: DatabaseFormat }> {
  const tables = new Set(query('select name from sqlite_master').map(({ name }) => name));
  for (const { name, history } of SOURCES) {
    const format = (await history()).format.database;
    if (format?.tables.every((table) => tables.has(table))) return { host: name, format };
  }
  throw new Error('not the database of any host that Wonted knows');
}

function marksIn(cursor: string): Set<unknown> {
  const { marks } = objectOf(parseOrUndefined(cursor));
  return new Set(Array.isArray(marks) ? marks : []);
}
