import { pathsIn } from '../../store/own-files.ts';
import { isSound } from '../../store/salvage.ts';
import { canWrite, hasRoom } from '../../store/sqlite-faults.ts';
import { databaseUrl } from '../settings.ts';
import { damagedFolder, sqliteFile, type Workspace } from '../workspace.ts';
import { fault, note, ok, type Result } from './report.ts';

/** The hooks go on in silence where they cannot write, so it is said here. */
export function storageCheck({ home, env }: Workspace): Result[] {
  if (!canWrite(home)) return [fault(`${home} is read-only.`, 'Make it writable.')];
  if (!hasRoom(home)) return [fault(`The disk of ${home} is full.`, 'Free some space.')];
  if (!databaseUrl(home, env) && !isSound(sqliteFile(home))) {
    return [fault(`${sqliteFile(home)} is damaged.`, 'Run: wonted repair')];
  }
  const setAside = pathsIn(damagedFolder(home)).map((folder) =>
    note(`${folder} holds what repair set aside.`, 'Delete it once nothing is missing.'),
  );
  return [ok('It is sound, and has room.'), ...setAside];
}
