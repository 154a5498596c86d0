import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { PROCEDURE_FILE, skillFileName, skillText } from './files.ts';
import { parseSkillText, type SkillText } from './parse.ts';
import type { SkillFile } from './skill.ts';

export interface FoundSkills {
  folders: string[];
  skipped: { path: string; cause: string }[];
}

export interface SkillFolder extends SkillText {
  files: SkillFile[];
  /** Links that are broken or lead out of the folder, and whatever is not a regular file. */
  leftOut: string[];
}

interface Entry {
  path: string;
  realPath: string;
  stats: Stats;
}

const IGNORED = new Set(['.git', 'node_modules']);
const MAX_MEGABYTES = 50;
const MAX_FILES = 5000;

/** The skill folders at or under these paths, each once. A path may also name a `SKILL.md`. */
export function findSkillFolders(paths: string[]): FoundSkills {
  const found: FoundSkills = { folders: [], skipped: [] };
  const holdsSkill = new Map<string, boolean>();

  function visit(folder: string): boolean {
    try {
      const realPath = realpathSync.native(folder);
      if (!holdsSkill.has(realPath)) {
        holdsSkill.set(realPath, false);
        holdsSkill.set(realPath, search(folder));
      }
      return holdsSkill.get(realPath) === true;
    } catch (error) {
      found.skipped.push({ path: folder, cause: causeOf(error) });
      return false;
    }
  }

  function search(folder: string): boolean {
    const names = namesIn(folder);
    const isSkill = skillFileName(names) !== undefined || names.includes(PROCEDURE_FILE);
    if (isSkill) found.folders.push(folder);
    const subfolders = names.map((name) => join(folder, name)).filter(isFolder);
    return subfolders.map(visit).includes(true) || isSkill;
  }

  for (const given of paths.map((path) => resolve(path))) {
    const isFile = skillFileName([basename(given)]) || basename(given) === PROCEDURE_FILE;
    const path = isFile ? dirname(given) : given;
    const namedBefore = found.skipped.length;
    if (!visit(path) && found.skipped.length === namedBefore) {
      found.skipped.push({ path, cause: 'it holds no SKILL.md' });
    }
  }
  return found;
}

/**
 * Reads a skill with all its files, byte for byte, and with what `complete` makes of them.
 * Throws an error that names the cause.
 */
export function readSkillFolder(
  folder: string,
  complete = (files: SkillFile[]) => files,
): SkillFolder {
  const { entries, leftOut } = listFiles(folder);
  const own = entries.map(({ path, realPath, stats }) => ({
    path,
    content: readFileSync(realPath),
    ...(stats.mode & 0o100 ? { executable: true } : {}),
  }));

  const files = complete(own);
  const text = skillText(files);
  if (text === undefined) throw new Error('it has no SKILL.md of its own');
  if (text.trim() === '') throw new Error('its SKILL.md is empty');
  if (text.includes('\0')) throw new Error('its SKILL.md is not UTF-8 text');
  return { ...parseSkillText(text, basename(resolve(folder))), files, leftOut };
}

function listFiles(folder: string): { entries: Entry[]; leftOut: string[] } {
  const root = realpathSync.native(folder);
  const entries: Entry[] = [];
  const leftOut: string[] = [];
  let bytes = 0;

  function walk(prefix: string, ancestors: string[]): void {
    for (const name of namesIn(join(root, prefix))) {
      const path = prefix + name;
      const entry = entryInside(root, path);
      if (entry?.stats.isFile()) keep(entry);
      else if (entry?.stats.isDirectory() && !ancestors.includes(entry.realPath)) {
        walk(`${path}/`, [...ancestors, entry.realPath]);
      } else leftOut.push(path);
    }
  }

  function keep(entry: Entry): void {
    entries.push(entry);
    bytes += entry.stats.size;
    if (entries.length > MAX_FILES) throw new Error(`it has more than ${MAX_FILES} files`);
    if (bytes > MAX_MEGABYTES * 1e6) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
  }

  walk('', [root]);
  return { entries, leftOut };
}

function entryInside(root: string, path: string): Entry | undefined {
  const stats = statsOf(join(root, path));
  if (!stats) return undefined;
  const realPath = realpathSync.native(join(root, path));
  return realPath.startsWith(root + sep) ? { path, realPath, stats } : undefined;
}

function namesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !IGNORED.has(name))
    .sort();
}

const isFolder = (path: string) => statsOf(path)?.isDirectory() === true;

/** A link that leads nowhere, or to itself, has none. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    if (codeOf(error) === 'EACCES') throw error;
    return undefined;
  }
}

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

function causeOf(error: unknown): string {
  if (codeOf(error) === 'ENOENT') return 'it does not exist';
  if (codeOf(error) === 'ENOTDIR') return 'it is not a folder';
  return (error as Error).message;
}
