import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Environment } from '../../../text/environment.ts';
import { badInput, WontedError } from '../../../text/error.ts';

type Answer = { result: unknown } | { error: string };

const STDERR_KEPT = 2000;

/** Runs Python. `ended` never rejects: it says how the process ended, and what it last said. */
export function runPython(python: string, args: string[], env: Environment) {
  const child = spawn(python, args, { env, windowsHide: true });
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text) => {
    stderr = (stderr + text).slice(-STDERR_KEPT);
  });
  // A write to a dead process fails, and `ended` says why.
  child.stdin.on('error', () => {});

  const ended = new Promise<{ ok: boolean; summary: string }>((resolve) => {
    child.on('error', ({ message }) => resolve({ ok: false, summary: message }));
    child.on('close', (code, signal) => {
      const summary = `${python} ended with ${signal ?? `code ${code}`}.\n${stderr}`.trimEnd();
      resolve({ ok: code === 0, summary });
    });
  });
  return { child, ended };
}

/** Tokenizers refuse the half of a character that a cut text can end in. */
const wellFormed = (_: string, value: unknown) =>
  typeof value === 'string' ? value.toWellFormed() : value;

/** A line of JSON for each request, and one for each answer, in the same order. */
export function connect({ child, ended }: ReturnType<typeof runPython>) {
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  async function ask<Result>(request: object): Promise<Result> {
    child.stdin.write(`${JSON.stringify(request, wellFormed)}\n`);
    const line = await lines.next();
    if (line.done) {
      throw new WontedError('model-failed', `The trainer stopped: ${(await ended).summary}`);
    }
    const answer: Answer = JSON.parse(line.value);
    if ('error' in answer) throw badInput(answer.error);
    return answer.result as Result;
  }

  async function close(): Promise<void> {
    child.stdin.end();
    await ended;
  }
  return { ask, close };
}
