import { contentOf, type Lesson } from '../../learn/teach/lesson.ts';
import { requireSkillName } from '../../skill/name.ts';
import type { Procedure } from '../../skill/procedure.ts';
import type { TaughtProposal } from '../../skill/proposal.ts';
import { renderSkill } from '../../skill/render.ts';
import { loadSkills, type StoredSkill } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { nameGiver } from '../gate/names.ts';
import { digestOfFiles } from '../gate/submission.ts';
import { adoptEdits } from '../publishing/sync.ts';
import type { Workspace } from '../workspace.ts';

/** The proposal for a lesson, under the name that it will have in this project or everywhere. */
export async function proposalOf(
  workspace: Workspace,
  lesson: Lesson,
  { name: given, project }: { name?: string; project?: string },
): Promise<TaughtProposal> {
  if (given !== undefined) requireSkillName(given);
  const scope: Procedure['scope'] = project ? 'project' : 'global';
  const content = contentOf(lesson, scope);
  const isSame = ({ name, description, digest }: StoredSkill) =>
    description === content.description && digest === digestOfFiles(renderSkill(name, content));

  const taught = await taughtIn(workspace, project ?? NO_PROJECT);
  const earlier = taught.find((skill) => (given ? skill.name === given : isSame(skill)));
  const giveName = await nameGiver(workspace, [given ?? lesson.name]);
  const name = earlier?.name ?? (await giveName(given ?? lesson.name, project ?? NO_PROJECT));
  return {
    origin: 'taught',
    action: 'write',
    reason: 'you taught it',
    name,
    kind: lesson.kind,
    description: content.description,
    project,
    replaces: earlier !== undefined,
    files: renderSkill(name, content),
    procedure: content.procedure,
    lines: content.lines.filter(({ episodes }) => episodes.length > 0),
  };
}

/** One that the user has since edited is their own work, which no lesson replaces. */
async function taughtIn(workspace: Workspace, project: string): Promise<StoredSkill[]> {
  const load = () => loadSkills(workspace.store, { origin: 'taught', project });
  await adoptEdits(workspace, await load());
  return load();
}
