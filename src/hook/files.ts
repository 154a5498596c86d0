import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PRIVATE } from '../store/own-files.ts';

/** The path of one of the hooks' own files. */
export const hookPath = (home: string, ...names: string[]) => join(home, 'hook', ...names);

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
