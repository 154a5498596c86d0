import { diffOf } from '../../skill/diff.ts';
import { skillFileName } from '../../skill/files.ts';
import { loadVersion, type VersionKey } from '../../store/versions.ts';
import { findSkill } from '../find.ts';
import { latestOf } from '../states.ts';
import type { Workspace } from '../workspace.ts';

/** What the update that waits behind a skill would change in its `SKILL.md`. */
export async function heldDiff(workspace: Workspace, name: string): Promise<string> {
  const skill = await findSkill(workspace, name);
  async function textOf(key: VersionKey) {
    const { files } = await loadVersion(workspace.store, key);
    return files.filter(({ path }) => skillFileName([path]));
  }
  return diffOf(await textOf(skill), await textOf(latestOf(skill)));
}
