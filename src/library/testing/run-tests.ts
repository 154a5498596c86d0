import type { Exit } from '../../sandbox/job.ts';
import type { NoSandbox, Sandbox } from '../../sandbox/sandbox.ts';
import { withScratch } from '../../sandbox/scratch.ts';
import type { TestReport } from '../../skill/code.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { endsOf } from '../../text/excerpt.ts';
import { writeCopy } from '../publishing/working-copy.ts';
import { type Runner, suitesOf } from './runners.ts';

const TEST_LIMITS = { seconds: 30, megabytes: 1024, outputBytes: 1_000_000 };
const MAX_TRACE_LENGTH = 6000;

export interface TestSetup {
  sandbox: Sandbox | NoSandbox;
  signal?: AbortSignal;
  /** For all of a skill's tests together. */
  seconds?: number;
}

/** Runs a skill's tests on a scratch copy, up to the first command that fails. */
export async function runTests(files: SkillFile[], setup: TestSetup): Promise<TestReport> {
  const { sandbox, signal, seconds = TEST_LIMITS.seconds } = setup;
  if ('lacking' in sandbox) return notRun(sandbox.lacking);
  const deadline = performance.now() + seconds * 1000;

  return withScratch(async (folder) => {
    writeCopy(folder, files);
    const traces: string[] = [];
    for (const { runner, command } of suitesOf(files)) {
      const limits = { ...TEST_LIMITS, seconds: Math.max(deadline - performance.now(), 1) / 1000 };
      const exit = await sandbox.run({ command, folder, limits, signal });
      if (exit.code !== undefined && exit.code === runner.foundNothing) continue;
      traces.push(traceOf(command, exit).replaceAll(folder, '.'));
      if (exit.code === 0) continue;
      return (await isInstalled(runner, sandbox))
        ? report('failed', traces)
        : notRun(runner.advice);
    }
    return traces.length > 0 ? report('passed', traces) : notRun('Its test files hold no test.');
  });
}

/** Asked in an empty folder, so that a skill cannot pass off its failure as a missing runner. */
async function isInstalled({ probe: command }: Runner, sandbox: Sandbox): Promise<boolean> {
  const { code } = await withScratch((folder) =>
    sandbox.run({ command, folder, limits: TEST_LIMITS }),
  );
  return code === 0;
}

function traceOf(command: string[], exit: Exit): string {
  return [`$ ${command.join(' ')}`, exit.output.trim(), endingOf(exit)].filter(Boolean).join('\n');
}

function endingOf({ code, exceeded }: Exit): string {
  if (exceeded === 'time')
    return `Stopped: the tests may take ${TEST_LIMITS.seconds} seconds in all.`;
  if (exceeded === 'output') return `Stopped: it printed over ${TEST_LIMITS.outputBytes / 1e6} MB.`;
  return code === undefined ? 'It was killed.' : `Exit code ${code}.`;
}

function report(status: TestReport['status'], traces: string[]): TestReport {
  return { status, trace: endsOf(traces.join('\n\n'), MAX_TRACE_LENGTH) };
}

function notRun(why: string): TestReport {
  return { status: 'untested', trace: `Its tests were not run. ${why}` };
}
