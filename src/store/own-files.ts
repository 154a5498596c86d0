import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

// For the files that only Wonted writes. One may be missing, but any other failure is thrown.

export const PRIVATE = { mode: 0o600 };

/** Makes the folder for a file, and gives the file's path back. */
export function withFolder(path: string): string {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  return path;
}

/** Empty if the file is not there. Another process may remove it at any moment. */
export function readOwn(path: string): string {
  try {
    return existsSync(path) ? readFileSync(path, 'utf8') : '';
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return '';
    throw error;
  }
}

/** All that is in the folder, hidden or not. */
export function pathsIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}
