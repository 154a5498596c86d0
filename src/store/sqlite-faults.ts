import { accessSync, constants, statfsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { DISK_FULL, READ_ONLY, WontedError } from '../text/error.ts';

/** Less than this is left where the log or its index could not grow. */
const LITTLE_ROOM = 1_000_000;

const REPAIR = 'Run: wonted repair. It keeps all that can be read, and deletes nothing.';

export const sqliteCode = (error: unknown) => String((error as { code?: unknown })?.code);
export const isDamage = (error: unknown) => /^SQLITE_(?:CORRUPT|NOTADB)/.test(sqliteCode(error));

export const isEmpty = (path: string) => !statSync(path, { throwIfNoEntry: false })?.size;

export function canWrite(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

export function hasRoom(folder: string): boolean {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize >= LITTLE_ROOM;
}

/** The error in words that say what to do, if it is a fault of the file or of the disk. */
export function explained(path: string, cause: unknown): unknown {
  if (isDamage(cause)) {
    return new WontedError('bad-database', `${path} is damaged. ${REPAIR}`, { cause });
  }
  const fault = writeFaultOf(path, sqliteCode(cause));
  if (!fault) return cause;
  return new WontedError('no-database', `Cannot write ${path}: ${fault}.`, { cause });
}

function writeFaultOf(path: string, code: string): string | undefined {
  if (code.startsWith('SQLITE_READONLY')) return READ_ONLY;
  if (code === 'SQLITE_FULL') return DISK_FULL;
  const isVague = /^SQLITE_(?:IOERR|CANTOPEN)/.test(code);
  return isVague && !hasRoom(dirname(path)) ? DISK_FULL : undefined;
}
