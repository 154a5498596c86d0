import { hasTests } from '../../skill/code.ts';
import { isText, skillText, textIn } from '../../skill/files.ts';
import { formatFaults } from '../../skill/format.ts';
import type { Proposal } from '../../skill/proposal.ts';
import { unsafeText } from '../../skill/unsafe.ts';
import { hasHeldUpdate } from '../states.ts';
import { agentChecks } from './checks/agent.ts';
import { curatorChecks } from './checks/curator.ts';
import { drift } from './checks/drift.ts';
import { type Effect, type Finding, found } from './checks/finding.ts';
import { risks } from './checks/model-writes.ts';
import { shortfallOf } from './checks/replay.ts';
import { rewrite } from './checks/rewrite.ts';
import type { Submission } from './submission.ts';

export type Verdict = { reasons: string[]; warnings: string[] } & (
  | { decision: 'admit' }
  | { decision: 'hold'; state: 'candidate' | 'draft' }
  /** A refusal is a fault, unless it only follows the user's wish. */
  | { decision: 'refuse'; isFault: boolean }
);

export const TESTS_FAILED = 'its tests failed';

type Check = (submission: Submission) => Finding[];

const CHECKS: Check[] = [
  format,
  composition,
  safety,
  overlap,
  redo,
  rewrite,
  evidence,
  replay,
  tests,
  approval,
  drift,
  agentChecks,
  curatorChecks,
];

/** The gravest finding decides. */
export function judge(submission: Submission): Verdict {
  const findings = CHECKS.flatMap((check) => check(submission));
  const has = (effect: Effect) => findings.some((finding) => finding.effect === effect);
  const reasonsFor = (effect: Effect) =>
    findings.filter((finding) => finding.effect === effect).map(({ reason }) => reason);
  const warnings = reasonsFor('warning');
  const because = (effect: Effect) => ({ reasons: reasonsFor(effect), warnings });

  if (has('unwanted')) return { decision: 'refuse', isFault: false, ...because('unwanted') };
  if (has('fault')) return { decision: 'refuse', isFault: true, ...because('fault') };
  if (has('candidate')) return { decision: 'hold', state: 'candidate', ...because('candidate') };
  if (has('draft')) return { decision: 'hold', state: 'draft', ...because('draft') };
  return { decision: 'admit', reasons: [], warnings };
}

/** What Wonted writes must meet the specification. What a person wrote need only be readable. */
function format({ proposal, name, files }: Submission): Finding[] {
  const isOurs = proposal.origin === 'mined' || proposal.origin === 'taught';
  return isOurs ? found('fault', formatFaults(name, files)) : [];
}

function composition({ cycle }: Submission): Finding[] {
  return found('fault', cycle ? [`it would use itself: ${cycle.join(' uses ')}`] : []);
}

/** What an agent or the curator writes is held to more, in their own checks. */
function safety({ proposal, files }: Submission): Finding[] {
  if (proposal.origin === 'mined') return found('fault', unsafeText(skillText(files) ?? ''));
  if (proposal.origin === 'agent' || proposal.origin === 'curator') return [];
  const texts = files.filter(isText).map((file) => ({ path: file.path, text: textIn(file) }));
  return found('warning', texts.flatMap(risks));
}

/** Its maker proposes it anew at every change, without knowing what the user has done to it. */
const isFromUpstream = ({ origin }: Proposal) => origin === 'mined' || origin === 'added';

/** An overlapping skill is updated, unless the user has dismissed it or made it their own. */
function overlap({ proposal, target, digest }: Submission): Finding[] {
  const isBeingEdited = target?.held?.origin === 'edited' && hasHeldUpdate(target);
  if (isFromUpstream(proposal) && isBeingEdited && digest !== target.digest) {
    return found('unwanted', ['an edit of it waits for your review']);
  }
  if (proposal.origin === 'mined') {
    if (target?.dismissed) return found('unwanted', ['you dismissed it']);
    if (target?.origin === 'edited') return found('unwanted', ['you have made it your own']);
    if (target?.source) return found('unwanted', ['your team keeps it now']);
  }
  const dropsEdits = proposal.origin === 'added' && !proposal.template;
  if (dropsEdits && target?.origin === 'edited' && digest !== target.digest) {
    return found('draft', ['its source has changed, and the update would replace your edits']);
  }
  return [];
}

/** What was undone is not done again unasked, also not in other words. */
function redo({ proposal, target, digest }: Submission): Finding[] {
  const isRedone = isFromUpstream(proposal) && target?.held?.wasUndone && digest !== target.digest;
  return found('draft', isRedone ? ['you undid an earlier update of it'] : []);
}

function evidence({ proposal }: Submission): Finding[] {
  return proposal.origin === 'mined' ? found('candidate', proposal.evidence.lacks) : [];
}

function replay({ proposal }: Submission): Finding[] {
  if (proposal.origin !== 'mined' || !proposal.evidence.replay) return [];
  return found('draft', shortfallOf(proposal.evidence.replay));
}

function tests({ proposal, files }: Submission): Finding[] {
  if (!('tests' in proposal) || !proposal.tests) return [];
  const { status, trace } = proposal.tests;
  if (status === 'failed') return found('draft', [TESTS_FAILED]);
  return status === 'untested' && hasTests(files) ? found('warning', [trace]) : [];
}

function approval({ proposal }: Submission): Finding[] {
  if (!('needsApproval' in proposal) || !proposal.needsApproval) return [];
  return found('draft', [proposal.needsApproval]);
}
