import type { Lesson } from '../../learn/teach/lesson.ts';
import type { Explanation } from '../../recall/answer.ts';
import type { TaughtProposal } from '../../skill/proposal.ts';
import { type StoredSkill, skillsWith } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { sum } from '../../text/tally.ts';
import { likelyTwins } from '../gate/likely-twins.ts';
import { twinOf } from '../gate/twins.ts';
import { publishPending } from '../publishing/sync.ts';
import { search } from '../recall.ts';
import type { Workspace } from '../workspace.ts';
import type { TeachOptions, TeachPreview } from './api.ts';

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
