import { join } from 'node:path';
import { findPaths } from '../text/file.ts';

/** That entry of each subfolder. With no subfolder it is a pattern, to say where Wonted looked. */
export function inEachFolder(parent: string, name: string): string[] {
  const folders = findPaths(parent);
  if (folders.length === 0) return [join(parent, '*', name)];
  return folders.map((folder) => join(folder, name));
}
