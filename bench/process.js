// Starts Node processes that tell what they cost.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

export const CLI = join(import.meta.dirname, '../dist/cli.cjs');
const PROBE = ['-r', join(import.meta.dirname, 'report-usage.cjs')];

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const cpuMsOf = ({ userCPUTime, systemCPUTime }) => (userCPUTime + systemCPUTime) / 1000;

/** From start to exit. Keep `env` bare: extra certificates alone can triple the start of Node. */
export function timeNode(args, { env, cwd, input = '', statuses = [0] }) {
  const stdio = Array(4).fill('pipe');
  const start = performance.now();
  const options = { env, cwd, input, stdio, maxBuffer: 2 ** 28 };
  const { status, output } = spawnSync(process.execPath, [...PROBE, ...args], options);
  const ms = performance.now() - start;
  const [, stdout, stderr, report] = output.map(String);
  if (!statuses.includes(status)) throw new Error(`${args.join(' ')} failed: ${stderr}${stdout}`);
  const usage = JSON.parse(report);
  return { stdout, ms, cpuMs: cpuMsOf(usage), peakMb: Math.round(usage.maxRSS / 1024) };
}

/** A process that stays. `time` gives the cost of a request to it, with its own CPU time. */
export function startNode(args, { env, cwd }) {
  const stdio = ['pipe', 'pipe', 'inherit', 'ignore', 'ipc'];
  const child = spawn(process.execPath, [...PROBE, ...args], { env, cwd, stdio });
  const exited = once(child, 'exit');
  const death = exited.then(() => new Error(`${args.join(' ')} has ended.`));

  async function whileAlive(promise) {
    const result = await Promise.race([promise, death]);
    if (result instanceof Error) throw result;
    return result;
  }

  async function cpuMs() {
    child.send('usage');
    return cpuMsOf((await whileAlive(once(child, 'message')))[0]);
  }

  async function time(request) {
    const [before, start] = [await cpuMs(), performance.now()];
    const answer = await whileAlive(request());
    return { answer, ms: performance.now() - start, cpuMs: (await cpuMs()) - before };
  }

  async function stop() {
    child.kill('SIGKILL');
    await exited;
  }

  return { stdin: child.stdin, stdout: child.stdout, whileAlive, cpuMs, time, stop };
}
