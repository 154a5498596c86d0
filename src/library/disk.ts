import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmdirSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { replaceFile } from '../store/replace-file.ts';

/** True also of a link that leads nowhere, and of a path that may not be looked at. */
export function isTaken(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ENOTDIR';
  }
}

/** Follows links as far as the path exists. So a link that leads nowhere is not followed. */
export function realPathSoFar(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync.native(path);
  return join(realPathSoFar(dirname(path)), basename(path));
}

/** Atomic, and flushed. A link stays a link, and a file keeps its mode. A new one is private. */
export function saveFile(path: string, text: string): void {
  const target = realPathSoFar(path);
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  const mode = statSync(target, { throwIfNoEntry: false })?.mode;
  replaceFile(target, text, { mode, flush: true });
}

/** This folder and those above it, as far as they do not exist. */
export function missingFolders(folder: string): string[] {
  return existsSync(folder) ? [] : [...missingFolders(dirname(folder)), folder];
}

/** Removes those that are empty, and returns those that are still there. */
export function removeEmptyFolders(folders: string[]): string[] {
  const innerFirst = [...new Set(folders)].sort((a, b) => b.length - a.length);
  for (const folder of innerFirst) {
    const isFolder = lstatSync(folder, { throwIfNoEntry: false })?.isDirectory();
    if (isFolder && readdirSync(folder).length === 0) rmdirSync(folder);
  }
  return innerFirst.filter((folder) => existsSync(folder));
}
