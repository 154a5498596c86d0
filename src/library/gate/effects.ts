import type { EditedProposal, Habit, Line, Restored } from '../../skill/proposal.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { contentId } from '../../text/hash.ts';
import { unique } from '../../text/tally.ts';
import { hasHeldUpdate, isWaiting } from '../states.ts';
import type { Verdict } from './checks.ts';
import type { Submission, WriteProposal } from './submission.ts';

/**
 * The skill as a verdict leaves it, or nothing where it stays as it is.
 * A higher `lastVersion` means that the submitted files are kept as a new version.
 */
export function skillAfter(submission: Submission, verdict: Verdict): StoredSkill | undefined {
  const { proposal, target, digest } = submission;
  if (verdict.decision === 'refuse') return undefined;
  if (verdict.decision === 'admit' && target?.state === 'dormant' && proposal.origin === 'mined') {
    // Its old evidence is proposed at every turn. Whether it is needed again is upkeep's to say.
    return digest === target.digest ? refreshed(target, proposal) : revised(target, submission);
  }
  const state = verdict.decision === 'admit' ? 'active' : verdict.state;
  const standing = { state, reasons: verdict.reasons, dismissed: false } as const;

  if (!target) return { ...revised(blank(submission), submission), ...standing };
  if (proposal.origin === 'edited') return afterEdit(target, submission, proposal, verdict);
  if (verdict.decision === 'hold' && !isWaiting(target)) {
    return afterHeldUpdate(target, submission, verdict);
  }
  // A change of state is worth a version, which brings the line of evidence up to date.
  const isSame = digest === target.digest && state === target.state;
  if (!isSame) return { ...revised(target, submission), ...standing };
  if (!hasHeldUpdate(target)) return { ...refreshed(target, proposal), ...standing };

  // Its author has gone back to the version in use, and so withdraws an update that waits.
  // That must not pass for one that was turned down. Another author's update goes on waiting.
  const isOwnUpdate = target.held?.origin === proposal.origin && !target.held.polishes;
  if (!isOwnUpdate) return refreshed(target, proposal);
  return { ...refreshed(target, proposal), ...standing, held: undefined };
}

function afterEdit(
  target: StoredSkill,
  submission: Submission,
  { restores, takesOver, tests }: EditedProposal,
  verdict: Verdict,
): StoredSkill | undefined {
  if (!restores && isWaiting(target)) {
    return editedWhileWaiting(target, submission, takesOver, verdict);
  }
  // However often it fails, what the working copy holds must be a version.
  if (tests?.status === 'failed') return withHeld(target, submission, verdict);
  if (verdict.decision === 'hold' && !isWaiting(target)) {
    return afterHeldUpdate(target, submission, verdict);
  }
  return restores ? restored(target, submission, restores) : edited(target, submission, takesOver);
}

/** The version in use stays. An update that lacks only the user's word waits behind it. */
function afterHeldUpdate(
  target: StoredSkill,
  submission: Submission,
  verdict: Verdict & { decision: 'hold' },
): StoredSkill | undefined {
  const { proposal, digest } = submission;
  if (target.state !== 'active') return undefined;
  // To archive it, or to merge it with a perfect copy, changes no file but is a question.
  if (archives(proposal)) return withHeld(target, submission, verdict);
  if (digest === target.digest && !absorbedBy(proposal)) {
    return hasGrown(target, proposal) ? refreshed(target, proposal) : undefined;
  }
  if (verdict.state === 'candidate' || digest === target.held?.digest) return undefined;
  return withHeld(target, submission, verdict);
}

function withHeld(skill: StoredSkill, { proposal, digest }: Submission, { reasons }: Verdict) {
  const held = {
    ...skill.held,
    digest,
    origin: proposal.origin,
    habit: 'habit' in proposal ? withFormerMarks(proposal.habit, skill.habit) : undefined,
    absorbs: absorbedBy(proposal),
    archives: archives(proposal),
    polishes: 'polishes' in proposal ? proposal.polishes : undefined,
  };
  return { ...skill, lastVersion: skill.lastVersion + 1, held, reasons };
}

const absorbedBy = (it: WriteProposal) => ('absorbs' in it ? it.absorbs : undefined);
const archives = (it: WriteProposal) => ('archives' in it ? it.archives : undefined);

function hasGrown({ evidence }: StoredSkill, proposal: WriteProposal): boolean {
  const before = evidence?.episodes.length ?? 0;
  return proposal.origin === 'mined' && proposal.evidence.episodes.length > before;
}

function blank({ proposal, name, description, digest }: Submission): StoredSkill {
  return {
    id: contentId(name, digest),
    name,
    description,
    kind: kindOf(proposal),
    state: 'candidate',
    origin: proposal.origin,
    project: projectOf(proposal),
    source: proposal.origin === 'added' ? proposal.source : undefined,
    lines: [],
    reasons: [],
    dismissed: false,
    version: 0,
    lastVersion: 0,
    digest,
    published: false,
  };
}

function kindOf(proposal: WriteProposal): StoredSkill['kind'] {
  if ('kind' in proposal) return proposal.kind;
  return proposal.procedure?.steps.length ? 'routine' : 'guide';
}

export function projectOf(proposal: WriteProposal): string {
  return ('project' in proposal && proposal.project) || NO_PROJECT;
}

/** With the submitted files as its next version. */
function revised(skill: StoredSkill, { proposal, description, digest }: Submission): StoredSkill {
  const version = skill.lastVersion + 1;
  return {
    ...refreshed(skill, proposal),
    origin: proposal.origin,
    description,
    digest,
    held: undefined,
    version,
    lastVersion: version,
  };
}

/** The digest stays that of the miner or the source, whose next proposal is compared with it. */
function edited(skill: StoredSkill, submission: Submission, takesOver: boolean): StoredSkill {
  const origin = takesOver ? 'edited' : skill.origin;
  const held = skill.held?.wasUndone ? skill.held : undefined;
  return { ...revised(skill, submission), origin, digest: skill.digest, held, reasons: [] };
}

/** It goes on waiting. A candidate that the user has taken over gets no more evidence. */
function editedWhileWaiting(
  skill: StoredSkill,
  submission: Submission,
  takesOver: boolean,
  { reasons }: Verdict,
): StoredSkill {
  const state = takesOver ? 'draft' : skill.state;
  return { ...edited(skill, submission, takesOver), state, held: skill.held, reasons };
}

/** The update that was undone counts as turned down, so that it is not even asked about again. */
function restored(skill: StoredSkill, submission: Submission, earlier: Restored): StoredSkill {
  const { origin, digest, lines } = earlier;
  const undone = {
    digest: skill.digest,
    origin: skill.origin,
    habit: skill.habit,
    wasUndone: true,
  };
  const held = digest === skill.digest ? skill.held : undone;
  const reasons = hasHeldUpdate(skill) ? [] : skill.reasons;
  return { ...revised(skill, submission), origin, digest, lines, held, reasons };
}

/** With what a proposal brings besides its files. That needs no new version. */
function refreshed(skill: StoredSkill, proposal: WriteProposal): StoredSkill {
  if (proposal.origin === 'added') return { ...skill, sourceStamp: proposal.sourceStamp };
  if (proposal.origin === 'taught') return { ...skill, kind: proposal.kind, lines: proposal.lines };
  if (proposal.origin === 'curator') {
    return { ...skill, kind: proposal.kind, evidence: proposal.evidence, lines: proposal.lines };
  }
  if (proposal.origin !== 'mined') return skill;
  const { evidence, content } = proposal;
  const habit = withFormerMarks(proposal.habit, skill.habit);
  return { ...skill, habit, evidence, lines: withEarlierSources(content.lines, skill.lines) };
}

/** What an earlier version prescribed must not turn into evidence once a later one drops it. */
function withFormerMarks(habit: Habit, before?: Habit): Habit {
  const earlier = [...(before?.formerMarks ?? []), ...((habit.drift && before?.marks) || [])];
  const formerMarks = unique(earlier).filter((mark) => !habit.marks.includes(mark));
  const named = before?.formerNames ? { ...habit, formerNames: before.formerNames } : habit;
  return formerMarks.length > 0 ? { ...named, formerMarks } : named;
}

/** A line keeps the episodes that have since left the window, so that it can be forgotten. */
function withEarlierSources(lines: Line[], earlier: Line[]): Line[] {
  const sources = new Map(earlier.map((line) => [line.text, line.episodes]));
  return lines.map(({ text, episodes }) => ({
    text,
    episodes: unique([...(sources.get(text) ?? []), ...episodes]),
  }));
}
