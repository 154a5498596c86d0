import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const PRIVATE = { mode: 0o600 };

/** The path of one of the hooks' own files. */
export const hookPath = (home: string, ...names: string[]) => join(home, 'hook', ...names);

/** Makes the folder for a file, and gives the file's path back. */
export function withFolder(path: string): string {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  return path;
}

/** Says whether it made the file. Of several processes that try at once, only one does. */
export function createOnce(path: string, content: string): boolean {
  try {
    writeFileSync(path, content, { ...PRIVATE, flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

/** Empty if the file is not there. Another process may remove it at any moment. */
export function textIn(path: string): string {
  try {
    return existsSync(path) ? readFileSync(path, 'utf8') : '';
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return '';
    throw error;
  }
}

export function pathsIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}
