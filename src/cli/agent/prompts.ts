import { createInterface } from 'node:readline';
import { confirm, isCancel } from '@clack/prompts';
import type { Approval } from '../../library/api/agent.ts';
import { spelledOut } from '../../text/inert.ts';
import { tell } from '../output.ts';

const output = process.stderr;

const WISHES: Record<Approval['need'], string> = {
  outside: 'reach outside its workspace',
  network: 'use the network',
  delete: 'delete files or uncommitted work',
  tool: 'call a tool that may destroy something or reach other people',
};

export async function askApproval({ need, target }: Approval, signal: AbortSignal) {
  tell(`\nThe agent wants to ${WISHES[need]}:\n${spelledOut(target).replace(/^/gm, '  │ ')}`);
  const message = 'Allow it, this once?';
  const answer = await confirm({ message, initialValue: false, output, signal });
  // The prompt takes Ctrl-C as a key, and here it must stop the task as it does elsewhere.
  if (isCancel(answer) && !signal.aborted) process.emit('SIGINT');
  return answer === true;
}

/** Nothing, if the person leaves. Lines that are pasted together are one task. */
export function askTask(): Promise<string | undefined> {
  const terminal = createInterface({ input: process.stdin, output, prompt: '> ' });
  const lines: string[] = [];
  output.write('\n');
  terminal.prompt();
  terminal.on('line', (line) => {
    lines.push(line);
    setImmediate(() => terminal.close());
  });
  return new Promise((resolve) => {
    terminal.once('close', () => {
      if (lines.length === 0) output.write('\n');
      resolve(lines.length > 0 ? [...lines, terminal.line].join('\n').trim() : undefined);
    });
  });
}
