import { copyFileSync, existsSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { WontedError } from '../text/error.ts';
import { isBehind } from './schema.ts';
import { EXPERIENCE_TABLES, TEXT_TABLES } from './skills.ts';
import { canRead, type Row, scan, tablesOf } from './sound-rows.ts';
import { appliedMigrations, openSqlite } from './sqlite.ts';
import { explained, isDamage, isEmpty, sqliteCode } from './sqlite-faults.ts';
import { connect } from './sqlite-module.ts';

/** Without its revisions, every home checks all its files against the new database. */
const MADE_ANEW = ['migrations', 'revisions'];

/** Reads all of it, and changes nothing. One from a newer release is refused. */
export function isSound(path: string): boolean {
  const database = connect(path, { readonly: true });
  try {
    isBehind(appliedMigrations(database));
    if (database.pragma('integrity_check(1)', { simple: true }) !== 'ok') return false;
    return tablesOf(database).every((table) => scan(database, table, () => {}));
  } catch (error) {
    if (isDamage(error)) return false;
    throw explained(path, error);
  } finally {
    database.close();
  }
}

/**
 * Copies a damaged database to the folder `aside`, and puts in its place a new one with every row
 * that can be read. Returns the tables of which some may be lost.
 */
export async function salvage(path: string, aside: string): Promise<string[]> {
  const fresh = `${path}.new`;
  let incomplete: string[];
  try {
    for (const file of [path, `${path}-wal`].filter(existsSync)) {
      copyFileSync(file, join(aside, basename(file)));
    }
    removeWithLog(fresh);
    await (await openSqlite(fresh)).destroy();
    incomplete = fill(fresh, path);
  } catch (error) {
    removeWithLog(fresh);
    rmSync(aside, { recursive: true });
    throw explained(path, error);
  }
  // From here on the copy may be all that holds the old log, so no failure takes it back.
  removeLog(path);
  renameSync(fresh, path);
  return incomplete;
}

function fill(fresh: string, path: string): string[] {
  const source = openAlone(path);
  const target = connect(fresh, {});
  try {
    const tables = tablesOf(target).filter((table) => !MADE_ANEW.includes(table));
    return target.transaction(() => {
      const incomplete = tables.filter((table) => !source || !copyTable(source, target, table));
      dropBrokenSkills(target);
      markForLearning(target, incomplete);
      return incomplete;
    })();
  } finally {
    source?.close();
    target.close();
  }
}

/** Takes out each skill that lacks the `SKILL.md` of one of its versions. */
function dropBrokenSkills(database: Database): void {
  database.exec(`
    delete from skills where last_version > (
      select count(distinct number) from versions join files
        on (files.owner, files.skill, files.version) = (versions.owner, versions.skill, number)
      where (versions.owner, versions.skill) = (skills.owner, id) and lower(path) = 'skill.md'
    )`);
  for (const table of TEXT_TABLES) {
    database.exec(
      `delete from ${table} where (owner, skill) not in (select owner, id from skills)`,
    );
  }
  for (const table of EXPERIENCE_TABLES) {
    database.exec(`delete from ${table} where skill not in (select id from skills)`);
  }
}

/** Has the next `learn` mine every project, and read all history again if any of it was lost. */
function markForLearning(database: Database, incomplete: string[]): void {
  database.exec('insert or ignore into unmined select distinct owner, project from episodes');
  if (incomplete.includes('episodes') || incomplete.includes('projects')) {
    database.exec('delete from history_files');
  }
}

/** A process that had the old file open would go on writing to it. */
function openAlone(path: string): Database | undefined {
  if (isEmpty(path)) return undefined;
  const database = connect(path, { timeout: 0 }).unsafeMode();
  try {
    // This lets SQLite read a file that is shorter than its header says.
    database.exec('pragma writable_schema = on; pragma locking_mode = exclusive');
    database.exec('begin exclusive; commit');
    return database;
  } catch (error) {
    database.close();
    if (isDamage(error)) return undefined;
    if (!sqliteCode(error).startsWith('SQLITE_BUSY')) throw error;
    const advice = 'Stop wonted ui, serve and worker, and try again.';
    throw new WontedError('busy', `Another process has ${path} open. ${advice}`);
  }
}

function copyTable(source: Database, target: Database, table: string): boolean {
  if (!canRead(source, table)) return false;
  const columns = (target.pragma(`table_info(${table})`) as Row[]).map(({ name }) => String(name));
  const slots = columns.map(() => '?').join();
  const insert = target.prepare(`insert or ignore into ${table} values (${slots})`);
  let refused = 0;
  const isWhole = scan(source, table, (row) => {
    if (insert.run(columns.map((column) => row[column] ?? null)).changes === 0) refused++;
  });
  return isWhole && refused === 0;
}

function removeLog(path: string): void {
  for (const ending of ['-wal', '-shm']) rmSync(path + ending, { force: true });
}

function removeWithLog(path: string): void {
  removeLog(path);
  rmSync(path, { force: true });
}
