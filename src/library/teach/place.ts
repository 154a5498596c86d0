import { contentOf, type Lesson } from '../../learn/teach/lesson.ts';
import type { Explanation } from '../../recall/answer.ts';
import { isSkillName } from '../../skill/name.ts';
import type { Procedure } from '../../skill/procedure.ts';
import type { TaughtProposal } from '../../skill/proposal.ts';
import { renderSkill } from '../../skill/render.ts';
import { loadSkills, type StoredSkill, skillsWith } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { badInput } from '../../text/error.ts';
import { sum } from '../../text/tally.ts';
import { likelyTwins } from '../gate/likely-twins.ts';
import { nameGiver } from '../gate/names.ts';
import { digestOfFiles } from '../gate/submission.ts';
import { twinOf } from '../gate/twins.ts';
import { adoptEdits, publishPending } from '../publishing/sync.ts';
import { search } from '../recall.ts';
import type { Workspace } from '../workspace.ts';
import type { TeachOptions, TeachPreview } from './api.ts';

/** The proposal for a lesson, under the name that it will have in this project or everywhere. */
export async function proposalOf(
  workspace: Workspace,
  lesson: Lesson,
  { name: given, project }: { name?: string; project?: string },
): Promise<TaughtProposal> {
  if (given !== undefined && !isSkillName(given)) {
    throw badInput('A name is lower-case words with hyphens: weekly-report.');
  }
  const scope: Procedure['scope'] = project ? 'project' : 'global';
  const content = contentOf(lesson, scope);
  const isSame = ({ name, description, digest }: StoredSkill) =>
    description === content.description && digest === digestOfFiles(renderSkill(name, content));

  const taught = await taughtIn(workspace, project ?? NO_PROJECT);
  const earlier = taught.find((skill) => (given ? skill.name === given : isSame(skill)));
  const giveName = await nameGiver(workspace, [given ?? lesson.name]);
  const name = earlier?.name ?? giveName(given ?? lesson.name, project ?? NO_PROJECT);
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

/** The skills in use that have the lesson's name or wording, or that its request would call up. */
export async function overlapsOf(
  workspace: Workspace,
  lesson: Lesson,
  proposal: TaughtProposal,
  { cwd, name = lesson.name }: TeachOptions,
): Promise<TeachPreview['overlaps']> {
  const wish = { name, description: proposal.description };
  const isOther = (skill: StoredSkill) =>
    skill.name !== proposal.name && [NO_PROJECT, proposal.project].includes(skill.project);
  const twin = twinOf(wish, (await likelyTwins(workspace, wish)).filter(isOther));
  const [rival] = await calledUpBy(workspace, lesson.title, cwd);
  const names = [twin?.name, rival].flatMap((it) => it ?? []);
  return (await skillsWith(workspace.store, 'name', names))
    .filter((skill) => skill.state === 'active' && isOther(skill))
    .map(({ name, description }) => ({ name, description }));
}

/** By its words alone, best first. A skill whose time has come answers to any request. */
async function calledUpBy(workspace: Workspace, request: string, cwd?: string): Promise<string[]> {
  await publishPending(workspace);
  const situation = { cwd, now: workspace.now(), explain: {} };
  const { explanations = [] } = await search(workspace, request, situation);
  const isCalled = ({ decision, evidence }: Explanation) => {
    const worded = evidence.filter(({ route }) => route !== 'context');
    return decision !== 'none' && sum(worded, ({ odds = 1 }) => odds) >= 1;
  };
  return explanations.filter(isCalled).map(({ name }) => name);
}
