import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../text/file.ts';
import { LIMITS } from '../text/limits.ts';

// For what a host may keep beside its history. Most users have no such file, and that is no fault.

/** The paths in a folder, in order, whose names match. */
export function pathsIn(folder: string, pattern = /^[^.]/): string[] {
  try {
    const names = readdirSync(folder).filter((name) => pattern.test(name));
    return names.sort().map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** That entry of each subfolder. With no subfolder it is a pattern, to say where Wonted looked. */
export function inEachFolder(parent: string, name: string): string[] {
  const folders = pathsIn(parent);
  if (folders.length === 0) return [join(parent, '*', name)];
  return folders.map((folder) => join(folder, name));
}

export function textAt(path: string): string {
  try {
    return readText(path, LIMITS.record).trim();
  } catch {
    return '';
  }
}
