import type { Move } from '../../skill/proposal.ts';
import { isKept, type Skill } from '../../skill/skill.ts';
import { addEvent, approvedVersions } from '../../store/events.ts';
import { loadLineage } from '../../store/lineage.ts';
import { type StoredSkill, saveSkills } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { markGlobalUnmined } from '../../store/unmined.ts';
import { WontedError } from '../../text/error.ts';
import { findSkill } from '../find.ts';
import { submitOne } from '../gate/gate.ts';
import { adoptEdits, noticeHostEdits, publishPending } from '../publishing/sync.ts';
import { loadView } from '../views.ts';
import { timestamp, transact, type Workspace } from '../workspace.ts';

export function archive(workspace: Workspace, name: string): Promise<Skill> {
  return change(workspace, name, (inside, skill) =>
    move(inside, skill, 'archived', 'you archived it'),
  );
}

/** To restore is not to approve: what has never been in use goes back to review. */
export function restore(workspace: Workspace, name: string): Promise<Skill> {
  return change(workspace, name, async (inside, skill) => {
    const reasons = skill.state === 'archived' ? await whyNeverUsed(inside.store, skill) : [];
    if (reasons.length > 0) return askAgain(inside.store, skill, reasons);
    await addEvent(inside.store, skill, { type: 'restore', details: {} }, timestamp(inside));
    return move(inside, { ...skill, idleDays: 0 }, 'active', 'you restored it');
  });
}

/** What the gate held it for, if nothing has admitted it since. An edit admits nothing. */
async function whyNeverUsed(store: Store, { id }: StoredSkill): Promise<string[]> {
  const lineage = await loadLineage(store, id);
  const wasAdmitted = lineage.some(
    ({ number, author, heldFor }) => heldFor.length === 0 && (number === 1 || author !== 'edited'),
  );
  if (wasAdmitted || (await approvedVersions(store, id)).length > 0) return [];
  return lineage.findLast(({ heldFor }) => heldFor.length > 0)?.heldFor ?? [];
}

async function askAgain(store: Store, skill: StoredSkill, heldFor: string[]) {
  const lacks = (skill.origin === 'mined' && skill.evidence?.lacks) || [];
  const standing: Pick<StoredSkill, 'state' | 'reasons'> =
    lacks.length > 0
      ? { state: 'candidate', reasons: lacks }
      : { state: 'draft', reasons: heldFor };
  const waiting = { ...skill, ...standing, dismissed: false, published: false };
  await saveSkills(store, [waiting]);
  return waiting;
}

export function pin(workspace: Workspace, name: string, pinned: boolean): Promise<Skill> {
  return change(workspace, name, async (inside, skill) => {
    if (pinned && !isKept(skill)) {
      throw new WontedError('wrong-state', `Cannot pin ${name}: its state is ${skill.state}.`);
    }
    const marked = { ...skill, pinned, idleDays: 0, published: false };
    if (pinned && skill.state === 'dormant') return move(inside, marked, 'active', 'you pinned it');
    await saveSkills(inside.store, [marked]);
    return marked;
  });
}

async function change(
  workspace: Workspace,
  name: string,
  work: (inside: Workspace, skill: StoredSkill) => Promise<StoredSkill>,
): Promise<Skill> {
  await noticeHostEdits(workspace);
  await adoptEdits(workspace, [await findSkill(workspace, name)]);
  const changed = await transact(workspace, async (inside) =>
    work(inside, await findSkill(inside, name)),
  );
  await publishPending(workspace);
  return (await loadView(workspace)).skill(changed);
}

async function move(workspace: Workspace, skill: StoredSkill, to: Move['to'], reason: string) {
  const { name } = skill;
  const proposal: Move = { origin: 'user', action: 'move', name, to, reason };
  const { verdict, after } = await submitOne(workspace, proposal, skill);
  if (!after) {
    const cause = verdict.reasons.join('; ');
    throw new WontedError('wrong-state', `Cannot make ${name} ${to}: ${cause}.`);
  }
  await markGlobalUnmined(workspace.store, skill);
  return after;
}
