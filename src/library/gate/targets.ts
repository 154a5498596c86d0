import type { Habit, MinedProposal, Proposal } from '../../skill/proposal.ts';
import { isKept } from '../../skill/skill.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { count } from '../../text/tally.ts';

const MIN_SHARED_MARKS = 0.7;
const MIN_SHARED_AROUND_ONE_CORE = 0.5;

/** The existing skill that each proposal is about, where there is one. */
export function findTargets(
  proposals: Proposal[],
  skills: StoredSkill[],
): Map<Proposal, StoredSkill> {
  // Where a habit has drifted into that of a retired skill, the one in use answers to it.
  const retiredFirst = skills.toSorted((a, b) => Number(isRetired(b)) - Number(isRetired(a)));
  const byIdentity = new Map(
    retiredFirst.flatMap((skill) => identitiesOf(skill).map((id) => [id, skill])),
  );
  const targets = new Map<Proposal, StoredSkill>();
  for (const proposal of proposals) {
    const skill = driftedFrom(proposal, byIdentity) ?? byIdentity.get(subjectOf(proposal));
    if (skill) targets.set(proposal, skill);
  }

  // A habit's key can change as it evolves. Exact matches have had the first pick.
  const unclaimed = new Set(skills.filter((skill) => skill.habit));
  for (const skill of targets.values()) unclaimed.delete(skill);
  for (const proposal of proposals) {
    if (proposal.origin !== 'mined' || proposal.action !== 'write') continue;
    const skill = targets.has(proposal) ? undefined : mostAlike(proposal, [...unclaimed]);
    if (!skill) continue;
    targets.set(proposal, skill);
    unclaimed.delete(skill);
  }
  return targets;
}

const isRetired = ({ state }: StoredSkill) => state === 'archived';

/** The skill for the old way of a habit comes before a candidate for the new way. */
function driftedFrom(proposal: Proposal, byIdentity: Map<string, StoredSkill>) {
  if (!('habit' in proposal) || !proposal.habit.drift) return undefined;
  const skill = byIdentity.get(habitIdentity(proposal.project, proposal.habit.drift.from));
  return skill && isKept(skill) ? skill : undefined;
}

const habitIdentity = (project = NO_PROJECT, key = '') => `habit ${project} ${key}`;

/** What a proposal is about: a habit in its scope, a source folder, or a skill by its name. */
export function subjectOf(proposal: Proposal): string {
  if (proposal.origin === 'added') return `source ${proposal.source}`;
  if (proposal.origin === 'edited' || proposal.action === 'move') return `name ${proposal.name}`;
  if (proposal.origin === 'taught') return `${proposal.replaces ? 'name' : 'new'} ${proposal.name}`;
  if (proposal.origin === 'agent' || proposal.origin === 'curator') {
    return `${proposal.basedOn === undefined ? 'new' : 'name'} ${proposal.name}`;
  }
  const key = proposal.action === 'retire' ? proposal.habitKey : proposal.habit.key;
  return habitIdentity(proposal.project, key);
}

function identitiesOf({ name, source, habit, project }: StoredSkill): string[] {
  const identities = [`name ${name}`];
  if (source) identities.push(`source ${source}`);
  if (habit) identities.push(habitIdentity(project, habit.key));
  return identities;
}

function mostAlike(proposal: MinedProposal, skills: StoredSkill[]): StoredSkill | undefined {
  const share = (skill: StoredSkill) => sharedMarks(proposal.habit, skill.habit);
  const [best] = skills
    .filter(({ kind }) => kind === proposal.kind)
    .filter(({ project }) => project === (proposal.project ?? NO_PROJECT))
    .filter((skill) => hasEvolvedInto(skill, proposal))
    .sort((a, b) => share(b) - share(a));
  return best;
}

/** A skill is named for its core, so it never becomes a habit that lacks it, however alike. */
function hasEvolvedInto(skill: StoredSkill, { name, habit }: MinedProposal): boolean {
  const core = skill.habit?.marks[0];
  if (core === undefined || !habit.marks.includes(core)) return false;
  const share = sharedMarks(habit, skill.habit);
  if (core !== habit.marks[0]) return share > MIN_SHARED_MARKS;
  return name === skill.name || share > MIN_SHARED_AROUND_ONE_CORE;
}

/** Counted against the larger habit, so that a part of a routine is not taken for the whole. */
function sharedMarks(one: Habit, other?: Habit): number {
  const [ours, theirs] = [new Set(one.marks), new Set(other?.marks)];
  return count(ours, (mark) => theirs.has(mark)) / Math.max(ours.size, theirs.size, 1);
}
