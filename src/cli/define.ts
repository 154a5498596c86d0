import { homedir } from 'node:os';
import { type Command, InvalidArgumentError } from 'commander';
import type { Wonted } from '../library/api.ts';
import { expandHome } from '../text/file.ts';
import { showDownload } from './progress.ts';

/** Opens the library for one piece of work. It is loaded only now, so that help starts fast. */
export async function withWonted<Result>(work: (wonted: Wonted) => Promise<Result>) {
  const { open } = await import('../wonted.ts');
  const wonted = await open({ onDownload: showDownload });
  try {
    return await work(wonted);
  } finally {
    await wonted.close();
  }
}

/** Whether a person is there to answer, and wants to be asked. */
export function mayAsk(command: Command): boolean {
  return Boolean(process.stderr.isTTY && process.stdin.isTTY && !command.optsWithGlobals().yes);
}

/** `--yes` agrees. Otherwise only a person can. */
export async function mayDownload(command: Command, question: string): Promise<boolean> {
  if (!mayAsk(command)) return command.optsWithGlobals().yes === true;
  return (await import('./prompts.ts')).askToDownload(question);
}

/** The closing part of a command's help. */
export function examples(...commandLines: string[]): string {
  return ['', 'Examples:', ...commandLines.map((line) => `  wonted ${line}`)].join('\n');
}

/** Gathers the values of an option that can be given several times. */
export const repeatable = (value: string, earlier: string[] = []) => [...earlier, value];

export const typedPath = (text: string) => expandHome(text, homedir());
export const typedPaths = (text: string, earlier?: string[]) =>
  repeatable(typedPath(text), earlier);

export function positive(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0.');
}

const MAX_PORT = 65_535;

export function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new InvalidArgumentError(`Give a whole number up to ${MAX_PORT}.`);
}
