import {
  type Dirent,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { SKILL_FILE, skillFileName } from '../../skill/files.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { removeTempFiles, replaceFile } from '../../store/replace-file.ts';
import { isTaken } from '../disk.ts';
import { skillsFolder, type Workspace } from '../workspace.ts';
import { dropRecord, recordOf } from './records.ts';

export function copyFolder(workspace: Workspace, skill: { name: string }): string {
  return join(skillsFolder(workspace), skill.name);
}

/** A folder without its `SKILL.md` is no copy, and will be filled again. */
export function hasCopy(folder: string): boolean {
  return existsSync(join(folder, SKILL_FILE)) || skillFileName(namesIn(folder)) !== undefined;
}

/** Something else has the folder's name. It is not Wonted's, so there can be no copy. */
export function isBlocked(folder: string): boolean {
  return isTaken(folder) && !(existsSync(folder) && statSync(folder).isDirectory());
}

/** Whether the copy has changed since Wonted last knew what it holds. */
export function isTouched(folder: string): boolean {
  return hasCopy(folder) && !isAsRecorded(folder);
}

export const isAsRecorded = (folder: string) => stampOf(folder) === recordOf(folder)?.stamp;

/** Changes when anything in the folder does, and takes no reading of files. */
export function stampOf(folder: string): string {
  const paths = ['', ...pathsUnder(folder)];
  let [bytes, nanoseconds] = [0n, 0n];
  for (const path of paths) {
    const stats = lstatSync(join(folder, path), { bigint: true, throwIfNoEntry: false });
    bytes += stats?.size ?? 0n;
    nanoseconds += stats?.mtimeNs ?? 0n;
  }
  return `${paths.length} ${bytes} ${nanoseconds}`;
}

/** Never overwrites a file. `SKILL.md` comes last, so a half-written copy counts as missing. */
export function writeCopy(folder: string, files: SkillFile[]): void {
  const last = skillFileName(files.map((file) => file.path));
  const ordered = files.toSorted((a, b) => Number(a.path === last) - Number(b.path === last));
  if (existsSync(folder)) for (const inner of foldersOf(folder, files)) removeTempFiles(inner);
  for (const { path, content, executable } of ordered) {
    const file = join(folder, path);
    if (existsSync(file)) continue;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    replaceFile(file, content, { mode: executable ? 0o755 : 0o644 });
  }
}

/** Removes these files and the folders that they leave empty. Anything else stays. */
export function removeCopy(folder: string, files: { path: string }[]): void {
  rmSync(join(folder, SKILL_FILE), { force: true });
  for (const { path } of files) rmSync(join(folder, path), { force: true });
  for (const inner of foldersOf(folder, files)) removeEmpty(inner, dirname(folder));
}

const foldersOf = (folder: string, files: { path: string }[]) =>
  new Set(files.map(({ path }) => dirname(join(folder, path))));

/** For a copy whose removal was cut short, or that has lost its `SKILL.md`. An edited file stays. */
export function removeRemains(folder: string, files: SkillFile[]): void {
  const isEdited = ({ path, content }: SkillFile) =>
    existsSync(join(folder, path)) && !readFileSync(join(folder, path)).equals(content);
  removeCopy(
    folder,
    files.filter((file) => !isEdited(file)),
  );
}

/** Removes all of it. What it holds besides the skill's files is an editor's backup of them. */
export function eraseCopy(folder: string): void {
  if (!isBlocked(folder)) rmSync(folder, { recursive: true, force: true });
  dropRecord(folder);
}

function removeEmpty(folder: string, outer: string): void {
  if (folder === outer) return;
  removeTempFiles(folder);
  if (namesIn(folder).length > 0) return;
  if (existsSync(folder)) rmdirSync(folder);
  removeEmpty(dirname(folder), outer);
}

/** Node's recursive listing follows links, round any loop and out of the folder. */
function pathsUnder(folder: string, prefix = ''): string[] {
  return entriesIn(join(folder, prefix)).flatMap((entry) => {
    const path = join(prefix, entry.name);
    return entry.isDirectory() ? [path, ...pathsUnder(folder, path)] : [path];
  });
}

const namesIn = (folder: string) => entriesIn(folder).map(({ name }) => name);

/** Another process may be removing the folder right now, or a file may have its name. */
function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return [];
    throw error;
  }
}
