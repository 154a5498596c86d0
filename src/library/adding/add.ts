import { hasTests } from '../../skill/code.ts';
import { findSkillFolders } from '../../skill/folder.ts';
import { readProcedure } from '../../skill/procedure-file.ts';
import type { AddedProposal } from '../../skill/proposal.ts';
import { skillsFrom } from '../../store/skill-subsets.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { batches } from '../../store/store.ts';
import { changeOf, type Ruling, submit } from '../gate/gate.ts';
import { digestOfFiles } from '../gate/submission.ts';
import { embedSkills } from '../meaning/embedder.ts';
import { prepareLexicon } from '../meaning/lexicon.ts';
import { adoptEdits, publishPending } from '../publishing/sync.ts';
import type { AddReport } from '../reports.ts';
import { isRemote } from '../sharing/source.ts';
import { testerOf } from '../testing/tester.ts';
import { loadView, type View } from '../views.ts';
import { transact, type Workspace } from '../workspace.ts';
import { addBroughtNotes } from './brought-notes.ts';
import { emptyReading, type Reading, readFolders } from './read-folders.ts';

export async function add(workspace: Workspace, paths: string[]): Promise<AddReport> {
  const { folders, skipped } = findSkillFolders(paths.filter((path) => !isRemote(path)));
  const result: AddReport = {
    added: [],
    updated: [],
    unchanged: [],
    warnings: [],
    problems: skipped,
  };
  result.problems.push(...(await prepareLexicon(workspace)));
  // In parts, so that memory does not grow with the number of skills.
  for (const batch of batches(folders)) {
    await takeIn(workspace, readFolders(workspace, batch), result);
  }
  for (const path of paths.filter(isRemote)) {
    const reading = emptyReading();
    await (await import('../sharing/remote.ts')).readRemote(workspace, path, reading);
    await takeIn(workspace, reading, result);
  }
  await publishPending(workspace);
  result.problems.push(...(await embedSkills(workspace, 'patiently')));
  return result;
}

async function takeIn(workspace: Workspace, reading: Reading, result: AddReport): Promise<void> {
  const updatable = await skillsFrom(workspace.store, reading.proposals);
  result.problems.push(...reading.problems, ...(await adoptEdits(workspace, updatable)));
  const proposals = await tested(workspace, reading.proposals, updatable);

  const rulings = await transact(workspace, async (inside) => {
    const ruled = await submit(inside, proposals, await skillsFrom(inside.store, proposals));
    for (const skill of ruled.flatMap(({ after, before }) => after ?? before ?? [])) {
      await addBroughtNotes(inside, skill, reading.notes.get(skill.source ?? '') ?? []);
    }
    return ruled;
  });
  report(rulings, reading, await loadView(workspace), result);
}

/** What is in use and has not changed is not tested again. */
async function tested(workspace: Workspace, proposals: AddedProposal[], known: StoredSkill[]) {
  const tester = testerOf(workspace);
  const active = known.filter(({ state }) => state === 'active');
  const digests = new Map(active.map(({ source, digest }) => [source, digest]));
  const results: AddedProposal[] = [];
  for (const proposal of proposals) {
    const { source, files } = proposal;
    const isDue = hasTests(files) && digests.get(source) !== digestOfFiles(files);
    results.push(isDue ? { ...proposal, tests: await tester.test(files) } : proposal);
  }
  return results;
}

function report(rulings: Ruling[], { leftOut }: Reading, view: View, result: AddReport): void {
  for (const ruling of rulings) {
    const skill = ruling.after ?? ruling.before;
    if (!skill) {
      const path = 'source' in ruling.proposal ? ruling.proposal.source : '';
      result.problems.push({ path, cause: ruling.verdict.reasons.join('; ') });
      continue;
    }
    const change = changeOf(ruling);
    if (change === 'new' || !ruling.before) result.added.push(view.skill(skill));
    else result[change ? 'updated' : 'unchanged'].push(view.skill(skill));
    if (!ruling.version && ruling.verdict.decision !== 'refuse') continue;

    const { fault } = readProcedure(ruling.version?.files ?? []);
    const missing = leftOut.get(skill.source ?? '') ?? [];
    const warnings = [
      ...ruling.verdict.warnings,
      ...(fault ? [fault] : []),
      ...ruling.verdict.reasons.map(
        (reason) => `${ruling.version ? 'held for review' : 'not updated'}: ${reason}`,
      ),
      ...missing.map((path) => `${path} was left out: it is not a file within the folder`),
    ];
    for (const warning of warnings) result.warnings.push({ skill: skill.name, warning });
  }
}
