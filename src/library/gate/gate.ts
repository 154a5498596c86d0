import { withPolish } from '../../skill/polish.ts';
import type { Proposal } from '../../skill/proposal.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { loadVersions, type Version } from '../../store/versions.ts';
import type { Workspace } from '../workspace.ts';
import { judge, type Verdict } from './checks.ts';
import { cycleOf } from './cycles.ts';
import { moved, retired } from './moves.ts';
import { namesFor, withFinalNames } from './names.ts';
import { type Ruling, ruleOn, saveRulings } from './ruling.ts';
import { prepare, type Submission, type WriteProposal } from './submission.ts';
import { findTargets, subjectOf } from './targets.ts';

export type { Ruling };

/**
 * The one way to write a skill. Call it in a transaction, with the skills that the proposals could
 * be about, and after their tests have run. Of several proposals on one subject, the first counts.
 */
export async function submit(
  workspace: Workspace,
  proposals: Proposal[],
  skills: StoredSkill[],
): Promise<Ruling[]> {
  const distinct = oneForEachSubject(proposals);
  const targets = findTargets(distinct, skills);
  const submissions = await submissionsOf(workspace, distinct, targets);

  const rulings: Ruling[] = [];
  for (const submission of submissions.values()) {
    const cycle = await cycleOf(workspace.store, submission.name, submissions);
    rulings.push(await ruleOn(workspace, { ...submission, cycle }));
  }
  for (const proposal of distinct.filter((it) => it.action !== 'write')) {
    const before = targets.get(proposal);
    const result = proposal.action === 'move' ? moved(proposal, before) : retired(proposal, before);
    rulings.push({ proposal, before, ...result });
  }
  await saveRulings(workspace, rulings);
  return rulings;
}

/** Like `submit`, for one proposal and the skill that it is about, if there is one. */
export async function submitOne(
  workspace: Workspace,
  proposal: Proposal,
  target?: StoredSkill,
): Promise<Ruling> {
  const [ruling] = await submit(workspace, [proposal], target ? [target] : []);
  return ruling as Ruling;
}

/** What the gate would say of one proposal, under its own name and before its tests have run. */
export async function foresee(
  { store }: Workspace,
  proposal: WriteProposal,
  target?: StoredSkill,
): Promise<Verdict> {
  const { name } = proposal;
  const submission = prepare(proposal, name, target);
  return judge({ ...submission, cycle: await cycleOf(store, name, new Map([[name, submission]])) });
}

/** What became of a skill that is, or was, in use. */
export function changeOf({ before, after }: Ruling): 'new' | 'updated' | 'retired' | undefined {
  if (!after) return undefined;
  if (before?.state !== 'active') return after.state === 'active' ? 'new' : undefined;
  if (after.state !== 'active') return 'retired';
  return after.version === before.version ? undefined : 'updated';
}

function oneForEachSubject(proposals: Proposal[]): Proposal[] {
  const firsts = new Map<string, Proposal>();
  for (const proposal of proposals) {
    if (!firsts.has(subjectOf(proposal))) firsts.set(subjectOf(proposal), proposal);
  }
  return [...firsts.values()];
}

/** The writes among the proposals, by their final names. */
async function submissionsOf(
  workspace: Workspace,
  proposals: Proposal[],
  targets: Map<Proposal, StoredSkill>,
): Promise<Map<string, Submission>> {
  const writes = proposals.filter((proposal) => proposal.action === 'write');
  const names = await namesFor(workspace, writes, targets);
  const minedAgain = writes.flatMap((it) => (it.origin === 'mined' && targets.get(it)) || []);
  const inUse = await loadVersions(workspace.store, minedAgain);

  const submissions = new Map<string, Submission>();
  for (const [write, name] of names) {
    const target = targets.get(write);
    const proposal = polishedLike(withFinalNames(write, names), target && inUse.get(target.id));
    submissions.set(name, prepare(proposal, name, target));
  }
  return submissions;
}

/** The miner knows nothing of a curator's wording, so the one in use is laid over what it finds. */
function polishedLike(proposal: WriteProposal, inUse?: Version): WriteProposal {
  if (proposal.origin !== 'mined' || proposal.polishes) return proposal;
  return { ...proposal, content: withPolish(proposal.content, inUse?.procedure?.polish) };
}
