import type { CheckReport, SuiteOptions } from '../../library/api/eval.ts';
import type { Environment } from '../../text/environment.ts';
import { readSuite, type Suite, select } from './suite.ts';
import { faultOf, openScriptRunner, type ScriptRunner } from './verify.ts';

/** Proves that each verifier fails on the untouched workspace, and passes on the solution. */
export async function checkSuite(
  env: Environment,
  name: string,
  { only, onProgress, signal }: SuiteOptions = {},
): Promise<CheckReport> {
  const { folder, tasks, skipped } = select(readSuite(name), only);
  const runner = await openScriptRunner(env, signal);
  const report: CheckReport = { suite: folder, sound: [], faulty: [...skipped] };
  for (const [at, task] of tasks.entries()) {
    const cause = await faultOf(runner, task);
    if (cause) report.faulty.push({ path: task.id, cause });
    else report.sound.push(task.id);
    const progress = { task: task.id, success: !cause, done: at + 1, total: tasks.length };
    onProgress?.({ stage: 'check', ...progress });
  }
  return report;
}

/** Without the tasks that were made for a container and do not prove themselves outside one. */
export async function runnablePart(runner: ScriptRunner, suite: Suite): Promise<Suite> {
  const part: Suite = { ...suite, tasks: [], skipped: [...suite.skipped] };
  for (const task of suite.tasks) {
    const cause = task.needs && (await faultOf(runner, task));
    if (cause) part.skipped.push({ path: task.id, cause });
    else part.tasks.push(task);
  }
  return part;
}
