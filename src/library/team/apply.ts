import { skillName } from '../../skill/name.ts';
import type { AddedProposal, SourceGone } from '../../skill/proposal.ts';
import { isKept } from '../../skill/skill.ts';
import { skillsFrom } from '../../store/skill-subsets.ts';
import { eraseSkills, loadSkills, type StoredSkill, saveSkills } from '../../store/skills.ts';
import { eraseEarlierTemplates, saveTemplate } from '../../store/templates.ts';
import { type Ruling, submit, submitOne } from '../gate/gate.ts';
import { copyFolder, isTouched } from '../publishing/working-copy.ts';
import { isWaiting } from '../states.ts';
import { isNameTaken, renameSkill } from '../versions/rename.ts';
import type { Workspace } from '../workspace.ts';
import type { TeamChange } from './api.ts';
import { settleProject } from './projects.ts';
import { overlayOf, type Tie } from './ties.ts';
import type { Update } from './updates.ts';

// All of this runs in one transaction, so a sync happens whole or not at all.

/** Whether the skill has changed since it was read, or its copy holds an edit to adopt. */
export async function hasChangedMeanwhile(workspace: Workspace, { skill }: Tie): Promise<boolean> {
  const [now] = await loadSkills(workspace.store, { id: skill.id });
  if (now?.lastVersion !== skill.lastVersion || now.state !== skill.state) return true;
  return now.state === 'active' && isTouched(copyFolder(workspace, now));
}

export async function applyUpdates(workspace: Workspace, updates: Update[]): Promise<TeamChange[]> {
  const { store } = workspace;
  const changes: TeamChange[] = [];
  const updateOf = new Map<AddedProposal, Update>();
  for (const update of updates) {
    const { template, tie, proposal, merged, diff } = update;
    if (merged) await eraseEarlierTemplates(store, merged);
    if (tie && diff) changes.push({ name: tie.skill.name, change: 'differs', notes: [], diff });
    if (tie && (tie.follows || proposal)) changes.push(...(await follow(workspace, tie, update)));
    if (!proposal) continue;
    updateOf.set({ ...proposal, project: await settleProject(store, template.repository) }, update);
  }

  const proposals = [...updateOf.keys()];
  for (const ruling of await submit(workspace, proposals, await skillsFrom(store, proposals))) {
    const template = updateOf.get(ruling.proposal as AddedProposal)?.template;
    if (!template) continue;
    changes.push(...changeIn(ruling, template.name));
    if (!ruling.after) continue;
    const { source, digest, files } = template;
    const { id: skill, lastVersion: version } = ruling.after;
    await saveTemplate(store, { skill, digest, source, version }, files);
  }
  return changes;
}

/** Ties the skill to its template's place. Where that has moved, its name and scope go along. */
async function follow(workspace: Workspace, tie: Tie, update: Update): Promise<TeamChange[]> {
  const { store } = workspace;
  const { source, repository } = update.template;
  const hasMoved = source !== tie.source;
  if (tie.follows && !hasMoved && !update.isSettled) return [];
  const [stored = tie.skill] = await loadSkills(store, { id: tie.skill.id });
  let skill: StoredSkill = { ...stored, source, published: false };
  if (update.isSettled) skill = { ...skill, held: undefined, reasons: [] };
  if (hasMoved) skill.project = await settleProject(store, repository);

  const name = skillName(update.template.name);
  const isRenamed = hasMoved && !(await isNameTaken(workspace, name));
  await saveSkills(store, [isRenamed ? await renameSkill(workspace, skill, name) : skill]);
  return isRenamed ? [{ name, change: 'renamed', notes: [`it was ${stored.name}`] }] : [];
}

function changeIn({ before, after, version, verdict }: Ruling, wish: string): TeamChange[] {
  const name = (after ?? before)?.name ?? wish;
  const notes = [...verdict.reasons, ...verdict.warnings];
  if (verdict.decision !== 'admit') return [{ name, change: 'held', notes }];
  if (!version) return [];
  return [{ name, change: before && isKept(before) ? 'updated' : 'added', notes }];
}

/** A skill that the team has removed is archived, unless the user has put work into it. */
export async function applyRemoval(workspace: Workspace, tie: Tie): Promise<TeamChange[]> {
  const { store } = workspace;
  const { skill, source, follows } = tie;
  const { id, name } = skill;
  if (!follows || skill.state === 'archived') return [];
  const overlay = await overlayOf(store, tie);
  const kept: TeamChange[] = [{ name, change: 'kept', notes: [] }];
  if (overlay.length > 0 || skill.pinned) return kept;
  if (isWaiting(skill)) {
    await eraseSkills(store, [id]);
    return [];
  }
  const reason = 'the team removed it';
  const gone: SourceGone = { origin: 'added', action: 'retire', reason, source };
  const [current] = await loadSkills(store, { id });
  const { after } = await submitOne(workspace, gone, current);
  return after ? [{ name, change: 'archived', notes: [] }] : kept;
}
