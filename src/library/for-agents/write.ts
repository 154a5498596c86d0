import { changedFiles } from '../../skill/files.ts';
import { skillName } from '../../skill/name.ts';
import { parseSkill } from '../../skill/parse.ts';
import type { AgentProposal } from '../../skill/proposal.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { skillsIn } from '../../store/skill-subsets.ts';
import { loadSkills, type StoredSkill } from '../../store/skills.ts';
import { loadVersion } from '../../store/versions.ts';
import { startOf } from '../../text/excerpt.ts';
import { unique } from '../../text/tally.ts';
import { judge } from '../gate/checks.ts';
import { type Ruling, submitOne } from '../gate/gate.ts';
import { likelyTwins } from '../gate/likely-twins.ts';
import { prepare } from '../gate/submission.ts';
import { twinOf } from '../gate/twins.ts';
import { findAsEdited, publishPending } from '../publishing/sync.ts';
import { latestOf } from '../states.ts';
import type { Tester } from '../testing/tester.ts';
import { loadView } from '../views.ts';
import { transact, type Workspace } from '../workspace.ts';
import type { NewSkill, SkillChange, WriteResult } from './api.ts';
import { applyChange } from './apply-change.ts';
import type { Scope } from './scope.ts';

const MAX_REASON_LENGTH = 300;

export interface Writer {
  workspace: Workspace;
  scope: Scope;
  author?: string;
  tester: Tester;
}

/** Proposes a new skill, or an update of the one that it would only repeat. */
export async function create(writer: Writer, wish: NewSkill): Promise<WriteResult> {
  const { workspace, scope, author } = writer;
  const skill = { ...wish, name: skillName(wish.name) };
  const files = applyChange([], skill);
  // What the miner has not yet proven is no reason to turn a skill down.
  const unused = await skillsIn(workspace.store, ['draft', 'dormant', 'archived']);
  const rivals = [...(await likelyTwins(workspace, skill)), ...unused];
  const twin = twinOf(skill, rivals.filter(scope.sees));
  if (twin) {
    const reason = `${author ? 'written' : 'an agent wrote it'} anew, as ${skill.name}`;
    return update(writer, { ...skill, name: twin.name, basedOn: latestOf(twin).version, reason });
  }
  return propose(writer, {
    ...proposalBase(skill.name, files, author ? 'a new skill' : 'an agent wrote it', author),
    project: wish.global ? undefined : scope.project.id || undefined,
    inUse: [],
  });
}

export async function update(writer: Writer, change: SkillChange): Promise<WriteResult> {
  const { workspace, scope, author } = writer;
  const target = await findAsEdited(workspace, change.name, scope.sees);
  const filesOf = async (version: number) =>
    (await loadVersion(workspace.store, { id: target.id, version })).files;
  const latest = latestOf(target).version;
  const isOutdated = change.basedOn >= 1 && change.basedOn < latest;
  const base = await filesOf(isOutdated ? change.basedOn : latest);
  const current = await loadVersion(workspace.store, target);

  const proposal: AgentProposal = {
    ...proposalBase(target.name, applyChange(base, change), change.reason, author),
    project: target.project || undefined,
    basedOn: change.basedOn,
    inUse: target.state === 'active' ? current.files : [],
    procedure: current.procedure,
  };
  const result = await propose(writer, proposal, target);
  return isOutdated ? { ...result, conflicts: differences(base, await filesOf(latest)) } : result;
}

function proposalBase(name: string, files: SkillFile[], reason: string, author?: string) {
  const { description } = parseSkill(files);
  const why = startOf(author ? `${author}: ${reason}` : reason, MAX_REASON_LENGTH);
  return { origin: 'agent', action: 'write', reason: why, name, description, files } as const;
}

function differences(files: SkillFile[], others: SkillFile[]): string[] {
  const changed = [...changedFiles(files, others), ...changedFiles(others, files)];
  return unique(changed.map(({ path }) => path)).sort();
}

/** What the gate would refuse anyway is never run. It judges again once the tests are done. */
async function propose(
  { workspace, scope, tester }: Writer,
  untested: AgentProposal,
  target?: StoredSkill,
): Promise<WriteResult> {
  const verdict = judge(prepare(untested, untested.name, target));
  if (verdict.decision === 'refuse') return resultOf(workspace, { verdict, before: target });

  const proposal = { ...untested, ...(await tester.verify(untested.files)) };
  const ruling = await transact(workspace, async (inside) => {
    await scope.settle(inside);
    const [namesake] = await loadSkills(inside.store, { name: proposal.name });
    return submitOne(inside, proposal, namesake);
  });
  await publishPending(workspace);
  return { ...(await resultOf(workspace, ruling)), tests: proposal.tests };
}

async function resultOf(
  workspace: Workspace,
  { verdict: { decision, reasons }, before, after }: Omit<Ruling, 'proposal'>,
): Promise<WriteResult> {
  const stored = after ?? before;
  if (!stored) return { decision, reasons };
  const skill = (await loadView(workspace)).skill(stored);
  return { decision, reasons, skill, latestVersion: latestOf(stored).version };
}
