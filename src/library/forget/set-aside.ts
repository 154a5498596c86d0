import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { textIn } from '../../hook/files.ts';
import { pathsIn } from '../../hosts/folders.ts';
import { isFolder } from '../../text/file.ts';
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
  return pathsIn(damagedFolder(workspace.home)).flatMap((folder) => [
    ...pathsIn(folder, DATABASE_FILE),
    ...pathsIn(join(folder, ownSkills)).filter(isFolder).filter(goes),
  ]);
}

function textsUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => textIn(join(entry.parentPath, entry.name)));
}
