import { loadVersion, saveTestStatus } from '../../store/versions.ts';
import { addNotes } from '../notes/notes.ts';
import { findAsEdited, publishPending } from '../publishing/sync.ts';
import type { TestResult } from '../reports.ts';
import { latestOf } from '../states.ts';
import { transact, type Workspace } from '../workspace.ts';
import { failureNotes } from './failure-note.ts';
import { testerOf } from './tester.ts';

/** Runs the tests of a skill's latest version, which may be an update that waits for review. */
export async function testSkill(workspace: Workspace, name: string): Promise<TestResult> {
  const skill = await findAsEdited(workspace, name);
  const latest = latestOf(skill);
  const { files, tests: before } = await loadVersion(workspace.store, latest);
  const tests = await testerOf(workspace).test(files);

  if (tests.status !== 'untested' && tests.status !== before) {
    await transact(workspace, async (inside) => {
      await saveTestStatus(inside.store, latest, tests.status);
      await addNotes(inside, skill, failureNotes(latest.version, tests));
    });
  }
  await publishPending(workspace);
  return { name, version: latest.version, ...tests };
}
