import { hasTests } from '../../skill/code.ts';
import { readProcedure } from '../../skill/procedure-file.ts';
import type { AddedProposal } from '../../skill/proposal.ts';
import { loadSkills, type StoredSkill } from '../../store/skills.ts';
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
import { type Reading, readFolders } from './read-folders.ts';

export async function add(workspace: Workspace, paths: string[]): Promise<AddReport> {
  const folders = paths.filter((path) => !isRemote(path));
  const reading = readFolders(workspace, folders);
  for (const path of paths.filter(isRemote)) {
    await (await import('../sharing/remote.ts')).readRemote(workspace, path, reading);
  }
  reading.problems.push(...(await prepareLexicon(workspace)));
  const known = await loadSkills(workspace.store);
  const sources = new Set(reading.proposals.map(({ source }) => source));
  const updatable = known.filter(({ source }) => source && sources.has(source));
  reading.problems.push(...(await adoptEdits(workspace, updatable)));
  const proposals = await tested(workspace, reading.proposals, updatable);

  const rulings = await transact(workspace, async (inside) => {
    const ruled = await submit(inside, proposals, await loadSkills(inside.store));
    for (const skill of ruled.flatMap(({ after, before }) => after ?? before ?? [])) {
      await addBroughtNotes(inside, skill, reading.notes.get(skill.source ?? '') ?? []);
    }
    return ruled;
  });
  await publishPending(workspace);
  reading.problems.push(...(await embedSkills(workspace, 'patiently')));
  return report(rulings, reading, await loadView(workspace));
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

function report(rulings: Ruling[], { problems, leftOut }: Reading, view: View): AddReport {
  const result: AddReport = { added: [], updated: [], unchanged: [], warnings: [], problems };
  for (const ruling of rulings) {
    const skill = ruling.after ?? ruling.before;
    if (!skill) {
      const path = 'source' in ruling.proposal ? ruling.proposal.source : '';
      problems.push({ path, cause: ruling.verdict.reasons.join('; ') });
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
  return result;
}
