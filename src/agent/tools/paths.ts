import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** With every link followed, also when what it leads to does not exist yet. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if ((code !== 'ENOENT' && code !== 'ENOTDIR') || dirname(path) === path) throw error;
  }
  const parent = realPath(dirname(path));
  const place = join(parent, basename(path));
  return isLink(place) ? realPath(resolve(parent, readlinkSync(place))) : place;
}

export function isLink(path: string): boolean {
  const isInFolder = existsSync(dirname(path) + sep);
  return isInFolder && (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false);
}

export function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export function foldersBetween(root: string, path: string): string[] {
  const parent = dirname(path);
  return parent === root || path === root ? [] : [...foldersBetween(root, parent), parent];
}
