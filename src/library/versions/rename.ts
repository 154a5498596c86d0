import { parseSkill } from '../../skill/parse.ts';
import { eachEpisode, replaceEpisode } from '../../store/erasure.ts';
import { loadLineage } from '../../store/lineage.ts';
import { renewBuild } from '../../store/revisions.ts';
import { loadSkills, type StoredSkill } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { loadVersion, type Version } from '../../store/versions.ts';
import { WontedError } from '../../text/error.ts';
import { unique } from '../../text/tally.ts';
import { isTaken } from '../disk.ts';
import { copyFolder } from '../publishing/working-copy.ts';
import { timestamp, type Workspace } from '../workspace.ts';

/**
 * A skill under the name that its version bears, where the curator gave it that name or took it
 * away. It keeps its id, and so its history and grants. Save it in the same transaction.
 */
export async function underItsName(workspace: Workspace, skill: StoredSkill): Promise<StoredSkill> {
  const { store } = workspace;
  const version = await loadVersion(store, skill);
  const name = nameIn(version, skill);
  if (name === skill.name) return skill;
  const given = [version.procedure?.polish?.name, ...(await namesOf(store, skill))];
  if (!given.includes(name)) return skill;

  if (await isNameTaken(workspace, name)) {
    throw new WontedError('wrong-state', `${skill.name} cannot become ${name}: the name is taken.`);
  }
  return renameSkill(workspace, skill, name);
}

/** The name must be free. Save the skill in the same transaction. */
export async function renameSkill(
  workspace: Workspace,
  skill: StoredSkill,
  name: string,
): Promise<StoredSkill> {
  // So that each home takes away its copy of the old name.
  await renewBuild(workspace.store, timestamp(workspace));
  await repointEpisodes(workspace.store, skill.name, name);
  const formerNames = unique([...(skill.habit?.formerNames ?? []), skill.name]);
  const habit = skill.habit && { ...skill.habit, formerNames };
  return { ...skill, name, habit, published: false };
}

/** All the names that Wonted has given it. Older work may know it by any of them. */
export async function namesOf(store: Store, skill: StoredSkill): Promise<string[]> {
  const names = [skill.name, ...(skill.habit?.formerNames ?? [])];
  // The files of an added skill keep their author's name, also where that had to get a suffix.
  if (skill.source) return names;
  for (const { number, author } of await loadLineage(store, skill.id)) {
    if (author !== 'agent' && author !== 'curator') continue;
    names.push(nameIn(await loadVersion(store, { id: skill.id, version: number }), skill));
  }
  return unique(names);
}

export async function isNameTaken(workspace: Workspace, name: string): Promise<boolean> {
  const namesakes = await loadSkills(workspace.store, { name });
  return namesakes.length > 0 || isTaken(copyFolder(workspace, { name }));
}

const nameIn = ({ files }: Version, skill: StoredSkill) => parseSkill(files, skill.name).name;

async function repointEpisodes(store: Store, from: string, to: string): Promise<void> {
  for await (const episode of eachEpisode(store, { guidedOnly: true })) {
    if (!episode.guidedBy.includes(from)) continue;
    const guidedBy = unique(episode.guidedBy.map((name) => (name === from ? to : name)));
    await replaceEpisode(store, { ...episode, guidedBy });
  }
}
