import { openSandbox, type Sandbox } from '../../sandbox/sandbox.ts';
import { withScratch } from '../../sandbox/scratch.ts';
import type { Environment } from '../../text/environment.ts';
import { WontedError } from '../../text/error.ts';
import { endsOf } from '../../text/excerpt.ts';
import type { Script, Task } from './task.ts';

export interface ScriptRunner {
  sandbox: Sandbox;
  signal?: AbortSignal;
}

export interface Verdict {
  passed: boolean;
  output: string;
}

const LIMITS = { seconds: 300, megabytes: 4096, outputBytes: 1e9, keptBytes: 16_000 };
const KEPT_OUTPUT = 2000;
const SHOWN_OUTPUT = 300;
const NAME_LACKING_PACKAGES = `
import sys
from importlib.metadata import distributions
print(*(name for name in sys.argv[1:] if not list(distributions(name=name))), sep=", ")`;

export async function openScriptRunner(
  env: Environment,
  signal?: AbortSignal,
): Promise<ScriptRunner> {
  const sandbox = await openSandbox(env);
  if ('lacking' in sandbox) throw new WontedError('bad-setting', sandbox.lacking);
  return { sandbox, signal };
}

/** Lends a new copy of a task's workspace. */
export function withWorkspace<Result>(task: Task, work: (cwd: string) => Promise<Result>) {
  return withScratch((cwd) => {
    task.fillWorkspace(cwd);
    return work(cwd);
  });
}

/** The script's files are there only while it runs, read-only, at a path that is new. */
export function runScript({ sandbox, signal }: ScriptRunner, script: Script, cwd: string) {
  return withScratch(async (files): Promise<Verdict> => {
    const command = script(files, cwd);
    const rules = [{ path: files, right: 'read' as const }];
    const exit = await sandbox.run({ command, folder: cwd, rules, limits: LIMITS, signal });
    const killed = exit.exceeded ? `\nIt passed its limit of ${exit.exceeded}.` : '';
    return { passed: exit.code === 0, output: endsOf(exit.output + killed, KEPT_OUTPUT) };
  });
}

/** Why a task's verifier cannot be trusted here, if that is so. */
export async function faultOf(runner: ScriptRunner, task: Task): Promise<string | undefined> {
  const { verifier, solution } = task;
  if (!solution) return 'it has no solution/solve.sh';
  const lacking = await lackingPackages(runner, task.needs ?? []);
  if (lacking) return `it needs Python packages that are not installed: ${lacking}`;

  const untouched = await withWorkspace(task, (cwd) => runScript(runner, verifier, cwd));
  if (untouched.passed) return 'its verifier passes on the untouched workspace';
  return withWorkspace(task, async (cwd) => {
    const solved = await runScript(runner, solution, cwd);
    if (!solved.passed) return explained('its solution fails', solved);
    const verdict = await runScript(runner, verifier, cwd);
    return verdict.passed ? undefined : explained('its verifier fails on its solution', verdict);
  });
}

const explained = (fault: string, { output }: Verdict) =>
  output ? `${fault}: ${output.slice(-SHOWN_OUTPUT).replace(/\s+/g, ' ')}` : fault;

async function lackingPackages(runner: ScriptRunner, names: string[]): Promise<string> {
  if (names.length === 0) return '';
  const script = () => ['python3', '-c', NAME_LACKING_PACKAGES, ...names];
  const { passed, output } = await withScratch((cwd) => runScript(runner, script, cwd));
  return passed ? output : names.join(', ');
}
