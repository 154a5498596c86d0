import Database from 'better-sqlite3';
import { connect } from './sqlite-module.ts';

/**
 * Takes the lock on this file, unless it is held, and returns the way to let go. It is SQLite's,
 * and so the system's, which frees it when the process ends in whatever way.
 */
export function tryLock(path: string): (() => void) | undefined {
  const database = connect(path, { timeout: 0 });
  try {
    database.exec('pragma journal_mode = memory; begin exclusive');
    return () => void database.close();
  } catch (error) {
    database.close();
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}
