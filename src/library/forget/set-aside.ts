import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readOwn } from '../../store/own-files.ts';
import { findPaths, isFolder } from '../../text/file.ts';
import { damagedFolder, skillsFolder, type Workspace } from '../workspace.ts';
import type { Loss } from './loss.ts';

const DATABASE_FILE = /^wonted\.db/;

/**
 * The paths that go of what `repair` set aside. A damaged database cannot be searched, so it goes
 * whole. A working copy may be all that is left of its skill, so it goes only by its words.
 */
export function taintedSetAside(workspace: Workspace, { selection, echoesIn }: Loss): string[] {
  const ownSkills = relative(workspace.home, skillsFolder(workspace));
  const goes = (copy: string) => selection.isEverything || echoesIn(textsUnder(copy)).length > 0;
  return findPaths(damagedFolder(workspace.home)).flatMap((folder) => [
    ...findPaths(folder, DATABASE_FILE),
    ...findPaths(join(folder, ownSkills)).filter(isFolder).filter(goes),
  ]);
}

function textsUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readOwn(join(entry.parentPath, entry.name)));
}
