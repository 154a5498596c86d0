import type { CuratorProposal } from '../../../skill/proposal.ts';
import { MACHINES } from '../../../skill/skill.ts';
import type { StoredSkill } from '../../../store/skills.ts';
import { maskPrivate } from '../../../text/private.ts';
import { hasHeldUpdate } from '../../states.ts';
import type { Submission } from '../submission.ts';
import { type Finding, found } from './finding.ts';
import { basisFaults, hiddenDangers, objections, risks, writtenIn } from './model-writes.ts';

/** What is asked of the curator, beyond what is asked of everyone. */
export function curatorChecks(submission: Submission): Finding[] {
  const { proposal, target, digest } = submission;
  if (proposal.origin !== 'curator') return [];
  const written = writtenIn(proposal);
  const unsupported = proposal.unsupported.map((text) => `no episode supports ${text}`);
  const exposed = written
    .filter(({ text }) => maskPrivate(text) !== text)
    .map(({ path }) => `${path} holds a private value`);
  const doubts = [...proposal.unverified, ...written.flatMap(risks), ...needsConsent(target)];
  return [
    ...found('unwanted', target ? againstChanging(proposal, target, digest) : []),
    ...found('fault', basisFaults(proposal, submission)),
    ...found('fault', [...unsupported, ...written.flatMap(hiddenDangers), ...exposed]),
    ...found('draft', proposal.skipsReview ? [] : doubts),
  ];
}

/** Why the curator may neither archive a skill nor rename it. */
export function againstRemoving(skill: StoredSkill): string[] {
  const { name, state, origin, pinned, held } = skill;
  if (pinned) return [`${name} is pinned`];
  if (!MACHINES.includes(origin)) return [`a person wrote ${name}, so only its text can change`];
  if (state !== 'active') return [`${name} is not in use`];
  const isOthersHeld = hasHeldUpdate(skill) && held?.origin !== 'curator';
  return isOthersHeld ? [`an update of ${name} must be reviewed first`] : [];
}

function againstChanging(proposal: CuratorProposal, target: StoredSkill, digest: string) {
  const wasKept = proposal.archives && target.held?.archives && !hasHeldUpdate(target);
  if (wasKept) return [`the user chose to keep ${target.name}`];
  if (proposal.archives || target.pinned) return againstRemoving(target);
  return objections(proposal, target, digest);
}

function needsConsent(target?: StoredSkill): string[] {
  if (target?.held?.wasUndone) return ['you undid an earlier update of it'];
  const isOthers = target && target.origin !== 'curator';
  return isOthers ? ['it changes a skill that the curator did not write'] : [];
}
