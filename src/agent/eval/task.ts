import { cpSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isFolder } from '../../text/file.ts';

/** One task of a suite, in whichever layout it came. */
export interface Task {
  /** `family/task`, or the bare name of a task that has no family. */
  id: string;
  family: string;
  /** The folders that it is made of. */
  sources: string[];
  /** The folder of its given skills. */
  skills?: string;
  /** Python packages. A task that has this was made for a container, and must prove itself here. */
  needs?: string[];
  instruction(cwd: string): string;
  fillWorkspace(cwd: string): void;
  verifier: Script;
  solution?: Script;
}

/** Puts its files in an empty folder, and returns the command that runs it on a workspace. */
export type Script = (folder: string, cwd: string) => string[];

export function copyFolder(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  if (!isFolder(from)) return;
  // With the dot, a folder that is itself a link is copied and not linked.
  cpSync(`${from}/.`, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
}

/** In a fixed order. Links are left out. */
export function filesUnder(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  const paths = entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return filesUnder(path);
    return entry.isFile() ? [path] : [];
  });
  return paths.sort();
}
