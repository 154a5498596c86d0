import { join } from 'node:path';
import { pathsIn } from '../../store/own-files.ts';
import { isEmpty } from '../../store/sqlite-faults.ts';
import { WontedError } from '../../text/error.ts';
import { readFollowed } from '../publishing/records.ts';
import { sqliteFile } from '../workspace.ts';

/** Whether the database is gone, although files that followed it are still there. */
export function isLost(home: string): boolean {
  if (!isEmpty(sqliteFile(home))) return false;
  const folders = [home, ...pathsIn(join(home, 'users'))];
  return folders.some((folder) => readFollowed({ folder }).series !== '');
}

/** An empty library in its place would take the skills out of the index and the hosts. */
export function refuseLost(home: string): void {
  if (!isLost(home)) return;
  const fault = `${sqliteFile(home)} is missing or empty, but this home has had a library.`;
  const other = 'If that is in PostgreSQL, set its address. If you have a backup, put it back.';
  throw new WontedError('bad-database', `${fault} ${other} Otherwise run: wonted repair`);
}
