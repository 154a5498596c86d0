import { diffOf } from '../../skill/diff.ts';
import { areSameFiles, skillText } from '../../skill/files.ts';
import { formatFaults } from '../../skill/format.ts';
import { changesSkillText } from '../../skill/from-procedure.ts';
import { procedureText, readProcedure } from '../../skill/procedure-file.ts';
import type { EditedProposal } from '../../skill/proposal.ts';
import { loadLineage } from '../../store/lineage.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { loadVersion, type Version } from '../../store/versions.ts';
import { badInput } from '../../text/error.ts';
import { findSkill } from '../find.ts';
import { TESTS_FAILED } from '../gate/checks.ts';
import { foresee, submitOne } from '../gate/gate.ts';
import { proposalFor } from '../publishing/edits.ts';
import { findAsEdited, findToChange, publishPending } from '../publishing/sync.ts';
import { copyFolder, isTouched } from '../publishing/working-copy.ts';
import { hasHeldUpdate, isWaiting, latestOf } from '../states.ts';
import { testerOf } from '../testing/tester.ts';
import { loadView } from '../views.ts';
import { transact, type Workspace } from '../workspace.ts';
import type { Edit, EditPreview, EditResult, GateVerdict, SkillSource } from './api.ts';
import { editedFiles, laidOver } from './files.ts';
import { formOf } from './form.ts';
import { refusalFor } from './refusal.ts';

const NOT_RENDERED =
  'SKILL.md does not get the new steps: it has no marked block, or you changed that too.';

export async function source(workspace: Workspace, name: string): Promise<SkillSource> {
  const skill = await findAsEdited(workspace, name);
  const { number, files } = await loadVersion(workspace.store, latestOf(skill));
  const { fault } = readProcedure(files);
  return {
    skill: (await loadView(workspace)).skill(skill),
    version: number,
    waits: whyItWaits(skill) !== undefined,
    text: skillText(files) ?? '',
    ...(fault ? { fault } : { form: formOf(procedureText(files)) }),
  };
}

export async function previewEdit(
  workspace: Workspace,
  name: string,
  change: Edit,
): Promise<EditPreview> {
  const skill = await findSkill(workspace, name);
  try {
    const { under, proposal, warnings } = await draftOf(workspace, skill, change);
    const verdict = await foresee(workspace, proposal, skill);
    return {
      text: skillText(proposal.files) ?? '',
      diff: diffOf(under.files, proposal.files),
      verdict: { ...verdict, warnings: [...warnings, ...verdict.warnings] },
    };
  } catch (error) {
    return { text: change.text ?? '', diff: '', verdict: refusalFor(error) };
  }
}

export async function edit(workspace: Workspace, name: string, change: Edit): Promise<EditResult> {
  const seen = await findToChange(workspace, name);
  const { under, proposal } = await draftOf(workspace, seen, change);
  if (under.number !== latestOf(seen).version) {
    const { number, files } = await loadVersion(workspace.store, latestOf(seen));
    return { outcome: 'stale', version: number, diff: diffOf(under.files, files) };
  }

  const ruled = areSameFiles(proposal.files, under.files)
    ? UNCHANGED
    : await propose(workspace, seen, proposal);
  // It changed while its tests ran, which the next round finds.
  if (!ruled) return edit(workspace, name, change);
  await publishPending(workspace);
  return { ...ruled, skill: (await loadView(workspace)).skill(await findSkill(workspace, name)) };
}

interface Ruled {
  outcome: 'saved' | 'unchanged' | 'refused';
  verdict: GateVerdict;
}

const UNCHANGED: Ruled = {
  outcome: 'unchanged',
  verdict: { decision: 'admit', reasons: [], warnings: [] },
};

/** Nothing if the skill is no longer as it was seen. */
async function propose(
  workspace: Workspace,
  seen: StoredSkill,
  proposal: EditedProposal,
): Promise<Ruled | undefined> {
  const tests = await testerOf(workspace).test(proposal.files);
  // Nobody reviews a skill that sleeps or is archived, so its edit cannot wait for that.
  if (tests.status === 'failed' && seen.state !== 'active' && !isWaiting(seen)) {
    const reasons = [TESTS_FAILED];
    return { outcome: 'refused', verdict: { decision: 'refuse', reasons, warnings: [] } };
  }
  return transact(workspace, async (inside) => {
    const skill = await findSkill(inside, seen.name);
    const isAsSeen =
      skill.state === seen.state && latestOf(skill).version === latestOf(seen).version;
    if (!isAsSeen || hasUnadoptedEdit(inside, skill)) return undefined;
    const { verdict, version } = await submitOne(inside, { ...proposal, tests }, skill);
    if (verdict.decision === 'refuse') return { outcome: 'refused', verdict };
    return { outcome: version ? 'saved' : 'unchanged', verdict };
  });
}

const hasUnadoptedEdit = (workspace: Workspace, skill: StoredSkill) =>
  skill.state === 'active' && isTouched(copyFolder(workspace, skill));

/** The proposal that an edit makes, and the version that it would follow. */
async function draftOf(workspace: Workspace, skill: StoredSkill, change: Edit) {
  const base = await findVersion(workspace, skill, change.basedOn);
  const under = change.over === undefined ? base : await findVersion(workspace, skill, change.over);
  const edited = editedFiles(base.files, change);
  const files = under === base ? edited : laidOver(under.files, base.files, edited);

  const known = formatFaults(skill.name, under.files);
  const [fault] = formatFaults(skill.name, files).filter((it) => !known.includes(it));
  if (fault) throw badInput(`It would be no valid skill: ${fault}.`);

  const needsApproval = whyItWaits(skill);
  const absorbs = needsApproval ? skill.held?.absorbs : undefined;
  const proposal = { ...proposalFor(skill, under, files), needsApproval, absorbs };
  const { procedure } = proposal;
  const hasNewSteps = procedure?.steps.length && changesSkillText(procedure, under.procedure);
  const wasRendered = skillText(proposal.files) !== skillText(files);
  return { under, proposal, warnings: hasNewSteps && !wasRendered ? [NOT_RENDERED] : [] };
}

async function findVersion(
  { store }: Workspace,
  { id, name }: StoredSkill,
  version: number,
): Promise<Version> {
  const lineage = await loadLineage(store, id);
  if (lineage.some(({ number }) => number === version)) return loadVersion(store, { id, version });
  throw badInput(`${name} has no version ${version}.`);
}

/** To edit is not to approve. Only the user's own edit, held for its tests, needs no more. */
function whyItWaits(skill: StoredSkill): string | undefined {
  const isHeld = hasHeldUpdate(skill) && !skill.held?.archives;
  if (!isWaiting(skill) && !isHeld) return undefined;
  const reasons = skill.reasons.filter((reason) => reason !== TESTS_FAILED);
  if (reasons.length > 0) return reasons.join('; ');
  return isHeld && skill.held?.origin === 'edited' ? undefined : 'you have not approved it';
}
