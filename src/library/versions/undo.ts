import type { EditedProposal } from '../../skill/proposal.ts';
import { approvedVersions } from '../../store/events.ts';
import { type Descent, loadLineage } from '../../store/lineage.ts';
import { loadSkills, type StoredSkill, saveSkills } from '../../store/skills.ts';
import { markGlobalUnmined } from '../../store/unmined.ts';
import { loadVersion, type VersionKey } from '../../store/versions.ts';
import { badInput, WontedError } from '../../text/error.ts';
import { findSkill } from '../find.ts';
import { submitOne } from '../gate/gate.ts';
import { findToChange, publishPending } from '../publishing/sync.ts';
import { hasHeldUpdate } from '../states.ts';
import { testerOf } from '../testing/tester.ts';
import { loadView } from '../views.ts';
import { transact, type Workspace } from '../workspace.ts';
import type { UndoOptions, UndoReport } from './api.ts';
import { underItsName } from './rename.ts';
import { unmerge } from './unmerge.ts';

export async function undo(
  workspace: Workspace,
  name: string,
  { to }: UndoOptions = {},
): Promise<UndoReport> {
  const seen = await findToChange(workspace, name);
  if (seen.mergedInto && to === undefined) return undoMerge(workspace, seen.mergedInto);
  const lineage = await loadLineage(workspace.store, seen.id);
  const restored = versionWanted(seen, lineage, to);
  const proposal = await restoration(workspace, seen, restored);
  if (to === undefined && (await wasNeverApproved(workspace, seen, restored, lineage))) {
    proposal.needsApproval = `version ${restored} was never approved`;
  }

  const { heldFor, unmerged, nameNow } = await transact(workspace, async (inside) => {
    const heldFor = await submitOver(inside, seen, proposal);
    if (heldFor.length > 0) return { heldFor, unmerged: [], nameNow: name };
    const unmerged = await unmerge(inside, name, ancestryOf(restored, lineage));
    const named = await underItsName(inside, await findSkill(inside, name));
    await saveSkills(inside.store, [named]);
    return { heldFor, unmerged, nameNow: named.name };
  });
  await publishPending(workspace);
  const view = await loadView(workspace);
  const skill = view.skill(await findSkill(workspace, nameNow));
  return { skill, restored, heldFor, unmerged: unmerged.map(view.skill) };
}

/** Passes it through the gate, and returns why it is held, if it is. In a transaction. */
async function submitOver(workspace: Workspace, seen: StoredSkill, proposal: EditedProposal) {
  const skill = await findSkill(workspace, seen.name);
  if (skill.lastVersion !== seen.lastVersion) {
    throw new WontedError('wrong-state', `${skill.name} has just changed. Look at its log again.`);
  }
  const { decision, reasons } = (await submitOne(workspace, proposal, skill)).verdict;
  if (decision === 'refuse') {
    throw new WontedError('wrong-state', `That version cannot come back: ${reasons.join('; ')}.`);
  }
  await markGlobalUnmined(workspace.store, skill);
  return reasons;
}

/** The last change of a skill that was merged away is a version of the skill that took it in. */
async function undoMerge(workspace: Workspace, merge: VersionKey): Promise<UndoReport> {
  const [keeper] = await loadSkills(workspace.store, { id: merge.id });
  if (!keeper) throw new WontedError('wrong-state', 'The merged skill is gone. Restore this one.');
  const to = predecessorOf(merge.version, await loadLineage(workspace.store, keeper.id));
  return undo(workspace, keeper.name, { to: to ?? 1 });
}

function versionWanted(skill: StoredSkill, lineage: Descent[], to?: number): number {
  const { name, version, lastVersion } = skill;
  const wanted = to ?? predecessorOf(version, lineage);
  if (wanted === undefined) {
    throw new WontedError('wrong-state', `${name} is as it began, so there is nothing to undo.`);
  }
  if (!lineage.some(({ number }) => number === wanted)) {
    throw badInput(`${name} has versions 1 to ${lastVersion}.`);
  }
  if (wanted === version && !hasHeldUpdate(skill)) {
    throw new WontedError('wrong-state', `${name} is at version ${version} already.`);
  }
  return wanted;
}

/** A mined version needs no approval: more evidence may have admitted it since. */
async function wasNeverApproved(
  { store }: Workspace,
  { id }: StoredSkill,
  version: number,
  lineage: Descent[],
): Promise<boolean> {
  const descent = lineage.find(({ number }) => number === version);
  if (!descent || descent.author === 'mined' || descent.heldFor.length === 0) return false;
  return !(await approvedVersions(store, id)).includes(version);
}

/** An undo stands for the version that it restored, so a second one goes further back. */
function predecessorOf(version: number, lineage: Descent[]): number | undefined {
  const descent = lineage.find(({ number }) => number === version);
  return descent?.restores ? predecessorOf(descent.restores, lineage) : descent?.basedOn;
}

/** The version, and all those whose changes it holds. */
function ancestryOf(version: number | undefined, lineage: Descent[]): number[] {
  const descent = lineage.find(({ number }) => number === version);
  if (!descent) return [];
  return [descent.number, ...ancestryOf(descent.restores ?? descent.basedOn, lineage)];
}

async function restoration(
  workspace: Workspace,
  { id, name }: StoredSkill,
  version: number,
): Promise<EditedProposal> {
  const earlier = await loadVersion(workspace.store, { id, version });
  const { description, files, procedure, origin, digest, evidence, lines } = earlier;
  return {
    origin: 'edited',
    action: 'write',
    reason: `you went back to version ${version}`,
    name,
    description,
    files,
    procedure,
    takesOver: false,
    restores: { version, origin, digest, evidence, lines },
    tests: await testerOf(workspace).test(files),
  };
}
