import { hasTests, type TestReport } from '../../skill/code.ts';
import type { SkillFile } from '../../skill/skill.ts';
import type { Workspace } from '../workspace.ts';
import type { TestSetup } from './run-tests.ts';
import type { Verification } from './verify.ts';

const NO_TESTS: TestReport = { status: 'untested', trace: 'It has no tests.' };

/** Tests take long, so never call these in a transaction. */
export interface Tester {
  test(files: SkillFile[]): Promise<TestReport>;
  verify(files: SkillFile[]): Promise<Verification>;
}

/** Most skills have no tests, and so need no sandbox and no worker. */
export function testerOf({ env, tester }: Workspace, signal?: AbortSignal): Tester {
  const { test, verify } = tester?.(signal) ?? sandboxTester(env, signal);
  return {
    test: async (files) => (hasTests(files) ? test(files) : NO_TESTS),
    verify: async (files) =>
      hasTests(files) ? verify(files) : { tests: NO_TESTS, unverified: [] },
  };
}

/** It opens the sandbox on first use. */
export function sandboxTester(env: Workspace['env'], signal?: AbortSignal): Tester {
  let opened: TestSetup | undefined;
  async function setup(): Promise<TestSetup> {
    const { openSandbox } = await import('../../sandbox/sandbox.ts');
    opened ??= { sandbox: await openSandbox(env), signal };
    return opened;
  }

  return {
    test: async (files) => (await import('./run-tests.ts')).runTests(files, await setup()),
    verify: async (files) => (await import('./verify.ts')).verify(files, await setup()),
  };
}
