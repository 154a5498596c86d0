import { readdirSync, readFileSync, realpathSync, type Stats } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { codeOf, messageOf } from '../text/error.ts';
import { isFolder, isUtf8Text, NOT_UTF8, statsOf } from '../text/file.ts';
import { inMegabytes, LIMITS, tooLarge } from '../text/limits.ts';
import {
  HERMES_NOTES_FILE,
  misnamedProcedure,
  NOTES_FILE,
  PROCEDURE_FILE,
  skillFileName,
  skillText,
} from './files.ts';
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

/** What tools, macOS and Windows leave in a folder. It is no part of a skill. */
const IGNORED = /^(?:\.git|node_modules|__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini)$/;
/** Besides `SKILL.md`, the files whose text Wonted itself reads. */
const TEXT_FILES = [PROCEDURE_FILE, NOTES_FILE, HERMES_NOTES_FILE];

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
    // A CI workflow may well be called wonted.yml.
    const cause = !isSkill && basename(folder) !== 'workflows' && misnamedProcedure(names);
    if (cause) found.skipped.push({ path: folder, cause });
    const subfolders = names.map((name) => join(folder, name)).filter(isFolder);
    return subfolders.map(visit).includes(true) || isSkill;
  }

  for (const given of paths.map((path) => resolve(path))) {
    const name = basename(given);
    const isFile = skillFileName([name]) || name === PROCEDURE_FILE || misnamedProcedure([name]);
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
  requireReadable(own);

  const files = complete(own);
  const text = skillText(files);
  if (text === undefined) throw new Error('it has no SKILL.md of its own');
  if (text.trim() === '') throw new Error('its SKILL.md is empty');
  return { ...parseSkillText(text, basename(resolve(folder))), files, leftOut };
}

function requireReadable(files: SkillFile[]): void {
  const main = skillFileName(files.map(({ path }) => path));
  for (const { path, content } of files) {
    if (path === main && content.length > LIMITS.textFile) {
      throw new Error(`its ${path} is larger than ${inMegabytes(LIMITS.textFile)}`);
    }
    const isRead = path === main || TEXT_FILES.includes(path);
    if (isRead && !isUtf8Text(content)) throw new Error(`its ${path} is ${NOT_UTF8}`);
  }
}

function listFiles(folder: string): { entries: Entry[]; leftOut: string[] } {
  const root = realpathSync.native(folder);
  const entries: Entry[] = [];
  const leftOut: string[] = [];
  let bytes = 0;
  let count = 0;

  function walk(prefix: string, ancestors: string[]): void {
    for (const name of namesIn(join(root, prefix))) {
      // Folders count too, since a few links between them can make endless paths.
      if (++count > LIMITS.skillEntries) {
        throw new Error(`it has more than ${LIMITS.skillEntries} files and folders`);
      }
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
    if (bytes > LIMITS.skillFolder) throw new Error(tooLarge(LIMITS.skillFolder));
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
    .filter((name) => !IGNORED.test(name))
    .sort();
}

function causeOf(error: unknown): string {
  if (codeOf(error) === 'ENOENT') return 'it does not exist';
  if (codeOf(error) === 'ENOTDIR') return 'it is not a folder';
  return messageOf(error);
}
