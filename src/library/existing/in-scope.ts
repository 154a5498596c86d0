import { shortForm } from '../../learn/actions/short-form.ts';
import type { ExistingSkill } from '../../learn/existing.ts';
import { skillText } from '../../skill/files.ts';
import { basicSteps } from '../../skill/procedure/steps.ts';
import { skillsInHosts, skillsOf } from '../../store/skill-subsets.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { loadVersions, versionOf } from '../../store/versions.ts';
import { unique } from '../../text/tally.ts';
import type { Workspace } from '../workspace.ts';

/** The skills and commands that the user's hosts offer in a project, and the curator's. */
export async function existingIn({ store }: Workspace, scope: string): Promise<ExistingSkill[]> {
  const near = unique([NO_PROJECT, scope]);
  const skills = [
    ...(await skillsInHosts(store, near)),
    ...(await skillsOf(store, near, ['curator'])),
  ].filter(({ state }) => state === 'active');
  const versions = await loadVersions(store, skills);
  return skills.map((skill) => {
    const { files, procedure } = versionOf(versions, skill);
    // The miner knows a routine by the action that it ends in, which a model need not name.
    const goal = skill.origin === 'curator' && basicSteps(procedure?.steps ?? []).at(-1);
    const description = goal ? `${skill.description} ${shortForm(goal)}` : skill.description;
    return { name: skill.name, description, text: skillText(files) ?? '' };
  });
}
