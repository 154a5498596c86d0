import { skillText } from '../../../skill/files.ts';
import type { AgentProposal } from '../../../skill/proposal.ts';
import type { StoredSkill } from '../../../store/skills.ts';
import { inert } from '../../../text/inert.ts';
import { newLines } from '../../../text/new-lines.ts';
import { maskPrivate } from '../../../text/private.ts';
import type { Submission } from '../submission.ts';
import { type Finding, found } from './finding.ts';
import {
  basisFaults,
  hiddenDangers,
  objections,
  quoted,
  risks,
  writtenIn,
} from './model-writes.ts';

/** What is asked of an agent, beyond what is asked of everyone. */
export function agentChecks(submission: Submission): Finding[] {
  const { proposal, target, digest } = submission;
  if (proposal.origin !== 'agent') return [];
  const written = writtenIn(proposal);
  return [
    ...found('unwanted', target ? objections(proposal, target, digest) : []),
    ...found('fault', basisFaults(proposal, submission)),
    ...found('fault', written.flatMap(hiddenDangers)),
    ...found('draft', unproven(proposal)),
    ...found('draft', written.flatMap(risks)),
    ...found('draft', liveOrPrivate(proposal)),
    ...found('draft', needsConsent(proposal, target)),
  ];
}

function unproven({ tests, unverified = [] }: AgentProposal): string[] {
  return tests && tests.status !== 'untested' ? unverified : ['no test has verified it'];
}

function needsConsent({ project }: AgentProposal, target?: StoredSkill): string[] {
  if (target && target.origin !== 'agent') return ['it changes a skill that no agent wrote'];
  return project ? [] : ['it would apply in every project'];
}

function liveOrPrivate({ files, inUse }: AgentProposal): string[] {
  const lines = newLines(skillText(files), skillText(inUse));
  const cleaners = {
    'syntax that a host would run or expand': inert,
    'a private value': maskPrivate,
  };
  return Object.entries(cleaners).flatMap(([what, clean]) => {
    const line = lines.find((text) => clean(text) !== text);
    return line === undefined ? [] : [`SKILL.md holds ${what}: ${quoted(maskPrivate(line))}`];
  });
}
