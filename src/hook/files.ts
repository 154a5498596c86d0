import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

export const PRIVATE = { mode: 0o600 };

/** The path of one of the hooks' own files. */
export const hookPath = (home: string, ...names: string[]) => join(home, 'hook', ...names);

/** Makes the folder for a file, and gives the file's path back. */
export function withFolder(path: string): string {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  return path;
}

/** A reader sees all of the content or none. Unlike `replaceFile`, it loads no `node:crypto`. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const draft = withFolder(`${path}.${process.pid}.tmp`);
  writeFileSync(draft, content, PRIVATE);
  renameSync(draft, path);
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
