import type { Database } from 'better-sqlite3';
import { isDamage } from './sqlite-faults.ts';

// Reads a SQLite database that may be damaged.

export type Row = Record<string, unknown>;

/** SQLite checks the structure of its pages, and not what a long value holds. */
const JSON_COLUMNS = new Set([
  'body',
  'details',
  'episodes',
  'evidence',
  'files',
  'folders',
  'habit',
  'held',
  'lines',
  'merged_into',
  'procedure',
  'reasons',
  'remotes',
  'rule',
  'skipped_projects',
]);
const LONGEST_LEAP = 2 ** 32;

export function canRead(database: Database, table: string): boolean {
  try {
    return Boolean(database.prepare(`select * from ${table}`));
  } catch {
    return false;
  }
}

/** Gives each sound row, leaping ever further over a stretch that fails. True if all were sound. */
export function scan(database: Database, table: string, take: (row: Row) => void): boolean {
  const rowsAfter = database.prepare<[number], Row & { rowid: number }>(
    `select rowid, * from ${table} where rowid > ? order by rowid`,
  );
  let last = 0;
  let leap = 1;
  let isWhole = true;
  while (leap < LONGEST_LEAP) {
    try {
      for (const row of rowsAfter.iterate(last)) {
        // A damaged page can give rows out of order, and to go back could loop for ever.
        if (row.rowid > last) {
          last = row.rowid;
          leap = 1;
        }
        if (holdsJson(row)) take(row);
        else isWhole = false;
      }
      return isWhole;
    } catch (error) {
      if (!isDamage(error)) throw error;
      isWhole = false;
      last += leap;
      leap *= 2;
    }
  }
  return false;
}

function holdsJson(row: Row): boolean {
  try {
    for (const [column, value] of Object.entries(row)) {
      if (JSON_COLUMNS.has(column)) JSON.parse(String(value));
    }
    return true;
  } catch {
    return false;
  }
}

export const tablesOf = (database: Database) =>
  database.prepare<[], string>("select name from sqlite_master where type = 'table'").pluck().all();
