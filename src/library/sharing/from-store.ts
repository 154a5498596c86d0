import { skillText } from '../../skill/files.ts';
import { readSkillFolder } from '../../skill/folder.ts';
import { findBlock } from '../../skill/render.ts';
import { loadLineage } from '../../store/lineage.ts';
import { loadSkills, type StoredSkill } from '../../store/skills.ts';
import { loadVersion, type Version } from '../../store/versions.ts';
import { folderInHost } from '../views.ts';
import type { Workspace } from '../workspace.ts';

/** Of a skill that lies in a host, the library holds only the text. */
export async function wholeVersion({ store }: Workspace, skill: StoredSkill): Promise<Version> {
  const version = await loadVersion(store, skill);
  const folder = folderInHost(skill);
  return folder ? { ...version, files: readSkillFolder(folder).files } : version;
}

/** An edit or a merge may have moved the line, so it is known by its text. */
export async function evidenceLines(workspace: Workspace, { id }: StoredSkill): Promise<string[]> {
  const { store } = workspace;
  const lines: string[] = [];
  for (const other of await loadSkills(store, { state: 'archived' })) {
    if (other.mergedInto?.id === id) lines.push(...(await evidenceLines(workspace, other)));
  }
  for (const { number, author } of await loadLineage(store, id)) {
    if (author !== 'mined') continue;
    const { files } = await loadVersion(store, { id, version: number });
    const block = findBlock(skillText(files) ?? '');
    lines.push(...(block?.inside.trimEnd().split('\n').slice(-1) ?? []));
  }
  return lines;
}
