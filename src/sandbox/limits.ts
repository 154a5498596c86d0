import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import type { Environment } from '../text/environment.ts';
import type { Exit, Job, Limits } from './job.ts';
import { Output } from './output.ts';

/** The command line that runs the words which follow it under the kernel's limits. */
export function kernelLimits({ seconds, megabytes }: Limits): string[] {
  const steps = [
    // Data and not address space, of which Node reserves gigabytes. macOS may not accept it.
    `{ ulimit -d ${megabytes * 1024} 2>/dev/null || [ "$(uname)" = Darwin ]; }`,
    `ulimit -f ${megabytes * 2048}`,
    // This one ends a busy process even if Wonted is no longer there to do so.
    `ulimit -t ${Math.ceil(seconds) * availableParallelism() + 1}`,
    'ulimit -c 0',
    'exec "$@"',
  ];
  return ['/bin/sh', '-c', steps.join(' && '), 'sh'];
}

/** Runs a command, and kills it with all that it started when it passes its time or output. */
export async function runWatched(job: Job, env: Environment): Promise<Exit> {
  const { command, folder, limits, signal } = job;
  const [program = '', ...args] = command;
  signal?.throwIfAborted();
  const child = spawn(program, args, {
    cwd: folder,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });

  const printed = new Output(limits);
  let exceeded: Exit['exceeded'];
  function stop(limit?: Exit['exceeded']): void {
    exceeded ??= limit;
    killGroup(child);
    child.stdout.destroy();
    child.stderr.destroy();
  }
  function collect(chunk: Buffer): void {
    printed.add(chunk);
    if (printed.bytes > limits.outputBytes) stop('output');
  }
  const abort = () => stop();

  child.stdout.on('data', collect);
  child.stderr.on('data', collect);
  child.on('exit', () => killGroup(child));
  signal?.addEventListener('abort', abort);
  const timer = setTimeout(stop, limits.seconds * 1000, 'time');
  try {
    const [code] = await once(child, 'close');
    signal?.throwIfAborted();
    const output = printed.text();
    return exceeded ? { output, exceeded } : { output, code: code ?? undefined };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // Nothing of it is left.
  }
}
