import type { ExistingSkill } from '../../learn/existing.ts';
import { skillText } from '../../skill/files.ts';
import { loadSkills } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { loadVersions, versionOf } from '../../store/versions.ts';
import type { Workspace } from '../workspace.ts';

/** The skills and commands that the user's hosts offer in a project. */
export async function existingIn({ store }: Workspace, scope: string): Promise<ExistingSkill[]> {
  const active = await loadSkills(store, { state: 'active', origin: 'added' });
  const skills = active.filter(
    ({ sourceStamp, project }) => sourceStamp && [NO_PROJECT, scope].includes(project),
  );
  const versions = await loadVersions(store, skills);
  return skills.map((skill) => {
    const text = skillText(versionOf(versions, skill).files) ?? '';
    return { name: skill.name, description: skill.description, text };
  });
}
