import type { TimePattern } from '../learn/time-pattern.ts';
import type { Absorbed } from '../skill/proposal.ts';
import type { Skill } from '../skill/skill.ts';
import { turnDownCalls } from '../store/curations.ts';
import { addEvent } from '../store/events.ts';
import { skillsInQuestion } from '../store/skill-subsets.ts';
import { loadSkills, type StoredSkill, saveSkills } from '../store/skills.ts';
import { markGlobalUnmined } from '../store/unmined.ts';
import { loadVersion } from '../store/versions.ts';
import { WontedError } from '../text/error.ts';
import { contentId } from '../text/hash.ts';
import { findSkill } from './find.ts';
import { adoptEdits, noticeHostEdits, publishPending } from './publishing/sync.ts';
import type { Pending } from './reports.ts';
import type { DecideOptions } from './requests.ts';
import { authorshipOfLast, hasCuratorsQuestion, hasHeldUpdate, isWaiting } from './states.ts';
import { keepApart } from './upkeep/apart.ts';
import { loadView, summarize, type View } from './views.ts';
import { timestamp, transact, type Workspace } from './workspace.ts';

/** All that waits for the user: skills, the best founded first, and then routines' learned times. */
export async function review(workspace: Workspace): Promise<Pending[]> {
  await noticeHostEdits(workspace);
  const view = await loadView(workspace);
  const skills = (await skillsInQuestion(workspace.store)).filter(
    (skill) => !view.isExcluded(skill),
  );
  const waiting = skills
    .filter((skill) => isWaiting(skill) || hasHeldUpdate(skill))
    .map((skill) => pendingOf(view, skill))
    .sort((a, b) => (b.evidence?.episodes ?? 0) - (a.evidence?.episodes ?? 0));
  for (const item of waiting.filter(({ skill }) => skill.state === 'active')) {
    item.diff = await (await import('./upkeep/held-diff.ts')).heldDiff(workspace, item.skill.name);
  }
  const times = await timesInQuestion(workspace, skills);
  return [...waiting, ...[...times].map(([skill, time]) => pendingOf(view, skill, time))];
}

export function pendingOf(view: View, skill: StoredSkill, time?: TimePattern): Pending {
  const question = { skill: view.skill(skill), revision: revisionOf(skill, time) };
  if (time) return { ...question, reasons: [], time };
  return {
    ...question,
    reasons: skill.reasons,
    evidence: summarize(skill.evidence),
    hasDrifted: (hasHeldUpdate(skill) && skill.held?.habit?.drift !== undefined) || undefined,
    absorbs: skill.held?.absorbs?.name,
    archives: skill.held?.archives,
  };
}

/** More evidence for the same text leaves it as it is. */
function revisionOf(skill: StoredSkill, time?: TimePattern): string {
  const { id, state, version, lastVersion, digest } = skill;
  const asked = [hasHeldUpdate(skill), skill.held?.digest, time?.trigger];
  return contentId(id, JSON.stringify([state, version, lastVersion, digest, asked]));
}

/** Puts a held skill or update into use. It also brings back an archived skill. */
export function approve(workspace: Workspace, name: string, options?: DecideOptions) {
  return decide(workspace, { ...options, name, type: 'approve' }, async (inside, skill) => {
    if (hasHeldUpdate(skill)) {
      const { absorbs, archives } = skill.held ?? {};
      if (absorbs) await absorb(inside, skill, absorbs);
      if (archives) return { ...skill, state: 'archived', dismissed: true, held: undefined };
      return withHeldUpdate(inside, skill);
    }
    if (skill.state === 'active') {
      throw new WontedError('wrong-state', `${name} is already active.`);
    }
    return { ...skill, state: 'active', dismissed: false, idleDays: 0, mergedInto: undefined };
  });
}

/** Archives a skill for good, or turns down the update that waits behind it. */
export function dismiss(workspace: Workspace, name: string, options?: DecideOptions) {
  return decide(workspace, { ...options, name, type: 'dismiss' }, async (inside, skill) => {
    await turnDownCalls(inside.store, name, hasHeldUpdate(skill) ? skill.version : 0);
    if (!hasHeldUpdate(skill)) return { ...skill, state: 'archived', dismissed: true };
    if (skill.held?.absorbs) await keepApart(inside, skill, skill.held.absorbs);
    return skill;
  });
}

interface Answer extends DecideOptions {
  name: string;
  type: 'approve' | 'dismiss';
}

async function decide(
  workspace: Workspace,
  { name, type, revision }: Answer,
  change: (inside: Workspace, skill: StoredSkill) => Promise<StoredSkill>,
): Promise<Skill> {
  await noticeHostEdits(workspace);
  const seen = await findSkill(workspace, name);
  const merged =
    seen.held?.absorbs && (await loadSkills(workspace.store, { name: seen.held.absorbs.name }));
  await adoptEdits(workspace, [seen, ...(merged ?? [])]);
  const decided = await transact(workspace, async (inside) => {
    const found = await findSkill(inside, name);
    // While a time is in question, the answer is about that alone.
    const time = await timeInQuestion(inside, found);
    if (revision !== undefined && revision !== revisionOf(found, time)) {
      throw new WontedError('wrong-state', `${name} has changed since you saw it. Look again.`);
    }
    const skill = time ? found : await change(inside, found);
    await saveSkills(inside.store, [{ ...skill, reasons: [], published: false }]);
    await addEvent(inside.store, skill, { type, details: { time } }, timestamp(inside));
    await markGlobalUnmined(inside.store, skill);
    return skill;
  });
  await publishPending(workspace);
  return (await loadView(workspace)).skill(decided);
}

export async function timeInQuestion(workspace: Workspace, skill: StoredSkill) {
  return (await timesInQuestion(workspace, [skill])).get(skill);
}

async function timesInQuestion(workspace: Workspace, skills: StoredSkill[]) {
  const routines = skills.filter(
    (skill) => skill.state === 'active' && skill.kind === 'routine' && !hasHeldUpdate(skill),
  );
  if (routines.length === 0) return new Map<StoredSkill, TimePattern>();
  return (await import('./offers/learned-times.ts')).unaskedTimesOf(workspace, routines);
}

async function absorb(workspace: Workspace, skill: StoredSkill, absorbed: Absorbed) {
  await (await import('./upkeep/absorb.ts')).absorb(workspace, skill, absorbed);
}

async function withHeldUpdate(workspace: Workspace, skill: StoredSkill): Promise<StoredSkill> {
  const { store } = workspace;
  const version = skill.lastVersion;
  const { description, evidence, lines } = await loadVersion(store, { id: skill.id, version });
  const habit = skill.held?.habit ?? skill.habit;
  const taken = { version, description, evidence, lines, habit, held: undefined, idleDays: 0 };
  const updated = { ...skill, ...taken, ...authorshipOfLast(skill) };
  if (!hasCuratorsQuestion(skill)) return updated;
  return (await import('./versions/rename.ts')).underItsName(workspace, updated);
}
