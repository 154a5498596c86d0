import { scriptsIn, type TestReport } from '../../skill/code.ts';
import { withFiles } from '../../skill/files.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { runTests, type TestSetup } from './run-tests.ts';

const MAX_SCRIPTS = 12;
/** An emptied script may leave a test waiting, so each further run gets a few times the first. */
const PATIENCE = { factor: 3, extraSeconds: 2 };

export interface Verification {
  tests: TestReport;
  /** Why tests that passed still do not verify the skill. */
  unverified: string[];
}

/** Runs the tests, and then again with each script emptied: they must notice every one. */
export async function verify(files: SkillFile[], setup: TestSetup): Promise<Verification> {
  const start = performance.now();
  const tests = await runTests(files, setup);
  if (tests.status !== 'passed') return { tests, unverified: [] };
  const seconds = ((performance.now() - start) / 1000) * PATIENCE.factor + PATIENCE.extraSeconds;
  return { tests, unverified: await gapsIn(files, { ...setup, seconds }) };
}

async function gapsIn(files: SkillFile[], setup: TestSetup): Promise<string[]> {
  const scripts = scriptsIn(files);
  if (scripts.length === 0) return ['it has no script, so its tests verify nothing'];
  if (scripts.length > MAX_SCRIPTS) return [`it has over ${MAX_SCRIPTS} scripts to verify`];

  const gaps: string[] = [];
  for (const script of scripts) {
    const emptied = withFiles(files, [{ ...script, content: new Uint8Array() }]);
    const { status } = await runTests(emptied, setup);
    if (status !== 'failed') gaps.push(`its tests still pass with ${script.path} emptied`);
  }
  return gaps;
}
