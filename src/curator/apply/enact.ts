import type { Decision } from '../../library/api/curator.ts';
import { againstRemoving } from '../../library/gate/checks/curator.ts';
import { judge } from '../../library/gate/checks.ts';
import { submitOne } from '../../library/gate/gate.ts';
import { prepare, renamed } from '../../library/gate/submission.ts';
import { twinOf } from '../../library/gate/twins.ts';
import { latestOf } from '../../library/states.ts';
import { underItsName } from '../../library/versions/rename.ts';
import type { Workspace } from '../../library/workspace.ts';
import { skillName } from '../../skill/name.ts';
import type { CuratorProposal, Move } from '../../skill/proposal.ts';
import { loadSkills, type StoredSkill, saveSkills } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { loadProcedures, loadVersion } from '../../store/versions.ts';
import type { DeleteCall, InsertCall, SkillParts, UpdateCall } from '../calls.ts';
import { againstRenaming } from '../renaming.ts';
import {
  type Context,
  insertion,
  outlineOf,
  type Target,
  update,
  verifiedPart,
} from './propose.ts';
import { areSameSteps } from './same-steps.ts';
import { safeLine } from './skill-text.ts';

const OUTCOMES = { admit: 'applied', hold: 'held', refuse: 'refused' } as const;

export const refusal = (...reasons: string[]): Decision => ({ outcome: 'refused', reasons });

/** Turns one call into proposals, and submits them. Call it in a transaction. */
export async function enact(
  workspace: Workspace,
  call: InsertCall | UpdateCall | DeleteCall,
  context: Context,
): Promise<Decision> {
  const visible: StoredSkill[] = [];
  for (const project of new Set([context.project ?? NO_PROJECT, NO_PROJECT])) {
    visible.push(...(await loadSkills(workspace.store, { project })));
  }
  if (call.call === 'skill_insert') return insert(workspace, call, visible, context);
  const name = skillName(call.name);
  const skill = visible.find((it) => it.name === name);
  if (!skill) return refusal(`no skill is named ${name}`);
  if (call.call === 'skill_delete') return archive(workspace, call, skill, context);
  return change(workspace, call, skill, context);
}

/** An insert that overlaps a skill becomes an update of it, which keeps its description. */
async function insert(
  workspace: Workspace,
  call: InsertCall,
  visible: StoredSkill[],
  context: Context,
): Promise<Decision> {
  const whole = insertion(call, context);
  const procedures = await loadProcedures(workspace.store);
  const stepsOf = ({ id }: StoredSkill) => procedures.get(id)?.procedure?.steps;
  const steps = whole.procedure?.steps;

  // What the miner has not yet proven is no reason to turn a skill down.
  const proven = visible.filter(({ state }) => state !== 'candidate');
  const twin =
    twinOf(whole, proven) ??
    proven.find((it) => steps && it.state === 'active' && areSameSteps(steps, stepsOf(it)));
  if (twin) return change(workspace, { ...call, description: undefined }, twin, context);

  const outline = outlineOf(steps).join();
  const dismissed = visible.find(
    (it) => steps && it.dismissed && !it.mergedInto && outlineOf(stepsOf(it)).join() === outline,
  );
  if (dismissed) return refusal(`the user turned down ${dismissed.name}, which has these steps`);
  return create(workspace, call, whole, context);
}

/** Verified steps go into use at once, and the model's wording waits behind them. */
async function create(
  workspace: Workspace,
  call: InsertCall,
  whole: CuratorProposal,
  context: Context,
): Promise<Decision> {
  const verified = context.skipReview ? undefined : verifiedPart(call, context);
  const decisionOn = (it: CuratorProposal) => judge(prepare(it, it.name)).decision;
  if (!verified || decisionOn(whole) === 'refuse' || decisionOn(verified) !== 'admit') {
    return propose(workspace, whole, context);
  }
  const { after } = await submitOne(workspace, verified);
  if (!after) return refusal('the gate turned its steps down');
  const wording = await change(workspace, call, after, context);
  return { ...wording, outcome: 'applied' };
}

async function change(
  workspace: Workspace,
  call: SkillParts & { rename?: string },
  skill: StoredSkill,
  context: Context,
): Promise<Decision> {
  const target = await targetOf(workspace, skill);
  const proposal = update(call, target, context);
  const stepsBefore = outlineOf(target.base.procedure?.steps).length;
  if (outlineOf(proposal.procedure?.steps).length < stepsBefore / 2) {
    return refusal(`it drops more than half of the steps of ${skill.name}`);
  }
  const name = skillName(call.rename ?? skill.name);
  if (name === skill.name) return propose(workspace, proposal, context, skill);

  const objection =
    againstRemoving(skill)[0] ?? (await againstRenaming(workspace, skill.name, name));
  if (objection) return refusal(objection);
  const files = renamed(proposal.files, name);
  const unverified = [`the curator would rename it to ${name}`, ...proposal.unverified];
  return propose(workspace, { ...proposal, files, unverified }, context, skill);
}

/** No replay shows that a skill is not needed, so the user is asked. */
async function archive(
  workspace: Workspace,
  { reason: why }: DeleteCall,
  skill: StoredSkill,
  context: Context,
): Promise<Decision> {
  const { name } = skill;
  const reason = `the curator would archive it${why ? `: ${safeLine(why)}` : ''}`;
  if (context.skipReview) {
    const move = { origin: 'curator', action: 'move', name, to: 'archived', reason } as const;
    return decide(workspace, move, skill);
  }
  const same = update({}, await targetOf(workspace, skill), context);
  const question: CuratorProposal = { ...same, reason, unverified: [reason], archives: true };
  return decide(workspace, question, skill);
}

async function targetOf({ store }: Workspace, skill: StoredSkill): Promise<Target> {
  const current = await loadVersion(store, skill);
  const base = await loadVersion(store, latestOf(skill));
  return { skill, base, inUse: skill.state === 'active' ? current.files : [] };
}

function propose(
  workspace: Workspace,
  proposal: CuratorProposal,
  { skipReview }: Context,
  skill?: StoredSkill,
): Promise<Decision> {
  return decide(workspace, { ...proposal, skipsReview: skipReview }, skill);
}

async function decide(workspace: Workspace, proposal: CuratorProposal | Move, skill?: StoredSkill) {
  const { verdict, after, version } = await submitOne(workspace, proposal, skill);
  const { reasons, decision } = verdict;
  const named = after && decision === 'admit' ? await underItsName(workspace, after) : after;
  if (named && named !== after) await saveSkills(workspace.store, [named]);
  const name = (named ?? skill)?.name;
  return { outcome: OUTCOMES[decision], reasons, skill: name, version: version?.number };
}
