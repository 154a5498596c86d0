import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import spawn from 'cross-spawn';
import { withScratch } from '../../sandbox/scratch.ts';
import type { Tokens } from '../../store/model-calls.ts';
import type { Environment } from '../../text/environment.ts';
import { WontedError } from '../../text/error.ts';

/** An agent program that answers one prompt from stdin, with no tools, hooks or history. */
export interface Program {
  command: string;
  env?: Record<string, string>;
  /** `model` is empty where the program is to choose. */
  args(model: string): string[];
  /** Undefined if there is no answer in it. Throws the failure that it reports. */
  read(stdout: string): { text: string; tokens: Tokens } | undefined;
}

export interface Run {
  model: string;
  prompt: string;
  env: Environment;
  signal?: AbortSignal;
}

/** It runs in an empty folder, where it finds no project's settings or instructions. */
export function runProgram(program: Program, run: Run) {
  return withScratch(async (folder) => {
    const { stdout, stderr } = await outputOf(program, run, folder);
    const answer = program.read(stdout);
    if (answer) return answer;
    throw new Error(stderr.trim() || `${program.command} gave no answer.`);
  });
}

async function outputOf({ command, args, env: own }: Program, run: Run, cwd: string) {
  // Claude Code may refuse to start inside itself. With WONTED_INTERNAL our hook returns at once.
  const { CLAUDECODE: _inside, ...inherited } = run.env;
  const env = { ...inherited, ...own, WONTED_INTERNAL: '1' };
  const child = spawn(command, args(run.model), {
    cwd,
    env,
    signal: run.signal,
    windowsHide: true,
  });
  const { stdin, stdout, stderr } = child;
  if (!stdin || !stdout || !stderr) throw new Error(`${command} could not be started.`);

  // A program that exits without reading its prompt says why on its own streams.
  stdin.on('error', () => {}).end(run.prompt);
  try {
    const [out, err] = await Promise.all([text(stdout), text(stderr), once(child, 'close')]);
    return { stdout: out, stderr: err };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw notInstalled(command);
  }
}

export function notInstalled(command: string): WontedError {
  return new WontedError('no-model', `The model needs ${command}, which is not on PATH.`);
}
