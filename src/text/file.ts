import { isUtf8 } from 'node:buffer';
import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { badInput, messageOf } from './error.ts';
import { LIMITS, tooLarge } from './limits.ts';

// Every file that a person may have saved is read here. An error's message is the bare cause.

export const NOT_UTF8 = 'not UTF-8 text; save it as UTF-8';

/** A link that leads nowhere, or to itself, has none. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EACCES') throw error;
    return undefined;
  }
}

/** True also of a link to one. */
export const isFolder = (path: string) => statsOf(path)?.isDirectory() === true;

/** It looks before it opens, because a pipe or a device would never end. */
export function readBytes(path: string, limit: number): Buffer {
  const stats = statsOf(path);
  if (!stats) throw new Error('no such file or folder');
  if (!stats.isFile()) throw new Error('it is not a regular file');
  if (stats.size > limit) throw new Error(tooLarge(limit));
  return readFileSync(path);
}

/** UTF-16 without its byte order mark is valid UTF-8, but full of zeros. */
export const isUtf8Text = (bytes: Uint8Array) => isUtf8(bytes) && !bytes.includes(0);

/** With its byte order mark and line ends, so that writing it back gives the same bytes. */
export function decode(bytes: Buffer): string {
  if (!isUtf8Text(bytes)) throw new Error(`it is ${NOT_UTF8}`);
  return bytes.toString();
}

export const readAsSaved = (path: string, limit: number) => decode(readBytes(path, limit));

/** The same text, whichever system's editor has saved it. */
export const asTyped = (saved: string) => saved.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');

/** A changed text with the line ends of the one that it was made from. */
export const withLineEndsOf = (saved: string, text: string) =>
  text.replace(/\r?\n/g, saved.includes('\r\n') ? '\r\n' : '\n');

export const readText = (path: string, limit = LIMITS.textFile) =>
  asTyped(readAsSaved(path, limit));

/** For a file that is often not there. Trimmed, and empty if it cannot be read. */
export function textAt(path: string): string {
  try {
    return readText(path, LIMITS.record).trim();
  } catch {
    return '';
  }
}

/** The paths in a folder whose names match, in order. None if it cannot be read. */
export function findPaths(folder: string, pattern = /^[^.]/): string[] {
  try {
    const names = readdirSync(folder).filter((name) => pattern.test(name));
    return names.sort().map((name) => join(folder, name));
  } catch {
    return [];
  }
}

export const unreadable = (path: string, cause: unknown) =>
  badInput(`Cannot read ${path}: ${messageOf(cause)}.`, { cause });

/** For a file without which the work cannot go on. The error names it. */
export function readNeeded(path: string, limit = LIMITS.textFile): string {
  try {
    return readText(path, limit);
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

/** No shell expands a `~` in a config file, in quotes, after `--out=` or on Windows. */
export function expandHome(path: string, userHome: string): string {
  return /^~([\\/]|$)/.test(path) ? join(userHome, path.slice(1)) : path;
}
