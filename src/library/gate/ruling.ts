import type { Proposal } from '../../skill/proposal.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { logProposals, type ProposalRecord } from '../../store/proposals.ts';
import { type StoredSkill, saveSkills } from '../../store/skills.ts';
import { addVersions, loadVersion, type Version } from '../../store/versions.ts';
import { contentId } from '../../text/hash.ts';
import { addNotes } from '../notes/notes.ts';
import { authorshipOfLast } from '../states.ts';
import { failureNotes } from '../testing/failure-note.ts';
import { timestamp, type Workspace } from '../workspace.ts';
import { judge, type Verdict } from './checks.ts';
import { skillAfter } from './effects.ts';
import { keepAdditions, renamed, type Submission } from './submission.ts';

/** What the gate made of one proposal. */
export interface Ruling {
  proposal: Proposal;
  verdict: Verdict;
  before?: StoredSkill;
  /** The skill as it now stands, if anything about it has changed. */
  after?: StoredSkill;
  version?: Version;
}

/** Judges a write, and makes the version that it earns. It stores nothing. */
export async function ruleOn(workspace: Workspace, submission: Submission): Promise<Ruling> {
  const { proposal, target: before } = submission;
  const verdict = judge(submission);
  const after = skillAfter(submission, verdict);
  // Compared as they are stored, where a field that is undefined is a field left out.
  if (!after || JSON.stringify(after) === JSON.stringify(before)) {
    return { proposal, verdict, before };
  }
  if (after.lastVersion === before?.lastVersion) return { proposal, verdict, before, after };

  const version = {
    skill: after.id,
    number: after.lastVersion,
    proposal: proposalId(after, proposal),
    ...authorshipOfLast(after),
    reason: proposal.reason,
    description: submission.description,
    files: await filesToKeep(workspace, submission),
    tests: testsOf(proposal)?.status ?? 'untested',
    ...learnedParts(submission),
  };
  return { proposal, verdict, before, after, version };
}

const testsOf = (proposal: Proposal) => ('tests' in proposal ? proposal.tests : undefined);

async function filesToKeep(workspace: Workspace, submission: Submission): Promise<SkillFile[]> {
  const { proposal, target, files } = submission;
  if (proposal.origin !== 'mined' || !target) return files;
  const kept = keepAdditions(files, (await loadVersion(workspace.store, target)).files);
  const newName = proposal.polishes && proposal.content.procedure.polish?.name;
  return newName ? renamed(kept, newName) : kept;
}

function learnedParts({ proposal, target }: Submission) {
  if (proposal.origin === 'edited' && proposal.restores) {
    const { version, evidence, lines } = proposal.restores;
    return { procedure: proposal.procedure, evidence, lines, restores: version };
  }
  if (proposal.origin === 'taught') return { procedure: proposal.procedure, lines: proposal.lines };
  if (proposal.origin === 'curator') {
    return { procedure: proposal.procedure, evidence: proposal.evidence, lines: proposal.lines };
  }
  if (proposal.origin !== 'mined') {
    return {
      procedure: proposal.procedure,
      evidence: target?.evidence,
      lines: target?.lines ?? [],
    };
  }
  const { procedure, lines } = proposal.content;
  return { procedure, evidence: proposal.evidence, lines };
}

export async function saveRulings(workspace: Workspace, rulings: Ruling[]): Promise<void> {
  const { store } = workspace;
  const skills = rulings.flatMap(({ after }) => (after ? [{ ...after, published: false }] : []));
  await saveSkills(store, skills);
  const now = timestamp(workspace);
  const versions = rulings.flatMap(({ version }) => version ?? []);
  await addVersions(store, versions, now);
  const records = rulings.flatMap((ruling) => recordOf(ruling, now));
  await logProposals(store, records, now);
  for (const { proposal, after, version } of rulings) {
    if (!after || !version) continue;
    await addNotes(workspace, after, failureNotes(version.number, testsOf(proposal)));
  }
}

function recordOf(
  { proposal, verdict, before, after, version }: Ruling,
  now: string,
): ProposalRecord[] {
  if (!after || (!version && proposal.action === 'write')) return [];
  const { origin, action, reason } = proposal;
  const { decision, reasons } = verdict;
  // One version may sleep and wake many times.
  const id =
    action === 'move' ? contentId(after.id, after.state, now) : proposalId(after, proposal);
  return [
    { id, skill: after.id, basedOn: before?.version, origin, action, reason, decision, reasons },
  ];
}

function proposalId(skill: StoredSkill, { origin, action }: Proposal): string {
  return contentId(skill.id, String(skill.lastVersion), origin, action, skill.digest);
}
