import { readdirSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { pathsIn, readOwn } from '../../store/own-files.ts';
import { isFolder } from '../../text/file.ts';
import { damagedFolder, skillsFolder, type Workspace } from '../workspace.ts';
import type { Loss } from './loss.ts';

const isDatabaseFile = (path: string) => basename(path).startsWith('wonted.db');
const foldersIn = (folder: string) => pathsIn(folder).filter(isFolder);

/**
 * The paths that go of what `repair` set aside. A damaged database cannot be searched, so it goes
 * whole. A working copy may be all that is left of its skill, so it goes only by its words.
 */
export function taintedSetAside(workspace: Workspace, { selection, echoesIn }: Loss): string[] {
  const ownSkills = relative(workspace.home, skillsFolder(workspace));
  const goes = (copy: string) => selection.isEverything || echoesIn(textsUnder(copy)).length > 0;
  return foldersIn(damagedFolder(workspace.home)).flatMap((folder) => [
    ...pathsIn(folder).filter(isDatabaseFile),
    ...foldersIn(join(folder, ownSkills)).filter(goes),
  ]);
}

function textsUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readOwn(join(entry.parentPath, entry.name)));
}
