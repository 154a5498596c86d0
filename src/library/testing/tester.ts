import { hasTests, type TestReport } from '../../skill/code.ts';
import type { SkillFile } from '../../skill/skill.ts';
import type { Workspace } from '../workspace.ts';
import type { Trial } from './run-tests.ts';
import type { Verification } from './verify.ts';

const NO_TESTS: TestReport = { status: 'untested', trace: 'It has no tests.' };

/** Tests take long, so never call these in a transaction. */
export interface Tester {
  test(files: SkillFile[]): Promise<TestReport>;
  verify(files: SkillFile[]): Promise<Verification>;
}

/** Most skills have no tests, so the sandbox is opened for the first that has. */
export function testerOf({ env }: Workspace, signal?: AbortSignal): Tester {
  let opened: Trial | undefined;
  async function trial(): Promise<Trial> {
    const { openSandbox } = await import('../../sandbox/sandbox.ts');
    opened ??= { sandbox: await openSandbox(env), signal };
    return opened;
  }

  return {
    async test(files) {
      if (!hasTests(files)) return NO_TESTS;
      return (await import('./run-tests.ts')).runTests(files, await trial());
    },
    async verify(files) {
      if (!hasTests(files)) return { tests: NO_TESTS, unverified: [] };
      return (await import('./verify.ts')).verify(files, await trial());
    },
  };
}
