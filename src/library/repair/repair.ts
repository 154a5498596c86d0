import { existsSync, mkdirSync, mkdtempSync, renameSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { renewBuild } from '../../store/revisions.ts';
import { isSound, salvage } from '../../store/salvage.ts';
import { loadSkills } from '../../store/skills.ts';
import { isEmpty } from '../../store/sqlite-faults.ts';
import { recordedNames, recordOf } from '../publishing/records.ts';
import { adoptEdits, publishPending, restoreCopies } from '../publishing/sync.ts';
import { copyFolder } from '../publishing/working-copy.ts';
import {
  damagedFolder,
  otherWorkspaces,
  sqliteFile,
  timestamp,
  transact,
  type Workspace,
} from '../workspace.ts';
import { isLost } from './lost.ts';

/** Replaces a damaged or lost SQLite database. Call it before that is opened. */
export async function repairDatabase(home: string, now: Date) {
  const path = sqliteFile(home);
  const needsRepair = isEmpty(path) ? isLost(home) : !isSound(path);
  if (!needsRepair) return undefined;
  const setAside = freshFolder(home, now);
  return { setAside, incomplete: await salvage(path, setAside) };
}

function freshFolder(home: string, now: Date): string {
  mkdirSync(damagedFolder(home), { recursive: true, mode: 0o700 });
  return mkdtempSync(join(damagedFolder(home), `${now.toISOString().slice(0, 10)}-`));
}

/** Makes every owner's files anew from the database. Returns the copies that were set aside. */
export async function repairFiles(local: Workspace, aside?: string): Promise<string[]> {
  const lost: string[] = [];
  for (const workspace of [local, ...otherWorkspaces(local)]) {
    await transact(workspace, async (inside) => {
      if (aside) lost.push(...(await setCopiesAside(inside, aside)));
      await renewBuild(inside.store, timestamp(inside));
    });
    const skills = await loadSkills(workspace.store);
    await restoreCopies(workspace, skills);
    // A working copy may hold a file that the database has lost.
    await adoptEdits(workspace, skills);
    await publishPending(workspace);
  }
  return lost;
}

/** Which project a copy belonged to is lost with its skill, so it is for the user to add again. */
async function setCopiesAside(workspace: Workspace, aside: string): Promise<string[]> {
  const ids = new Set((await loadSkills(workspace.store)).map(({ id }) => id));
  const lost = recordedNames(workspace)
    .map((name) => copyFolder(workspace, { name }))
    .filter((folder) => existsSync(folder) && !ids.has(recordOf(folder)?.id ?? ''));
  return lost.map((folder) => {
    const place = join(aside, relative(workspace.home, folder));
    mkdirSync(dirname(place), { recursive: true });
    renameSync(folder, place);
    return place;
  });
}
