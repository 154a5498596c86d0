import { type ExecFileException, execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { putsValueInCode } from '../skill/procedure/command-line.ts';
import { asText, slotsIn, sourceOf } from '../skill/procedure/values.ts';
import type { ShellStep, Text } from '../skill/procedure.ts';
import type { Frame } from './frame.ts';

const MAX_MEGABYTES = 10;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
/** A dash and a space start an item of a list, and no option. */
export const LIKE_AN_OPTION = /^-(?! )/;
/** These join their arguments into a line, and give that to a shell. */
const JOINS_FOR_A_SHELL = /(^|[/\\])(ssh|watch|cmd)(\.exe)?$/i;
const PLAIN_TO_A_SHELL = /^[\p{L}\p{N}_@+=:,./-]*$/u;

/** A shell step with its values filled in. No shell ever sees it. */
export interface Command {
  words: string[];
  folder: string;
  input?: string;
  env: Record<string, string | undefined>;
  signal?: AbortSignal;
}

interface Ending {
  stdout: string;
  stderr: string;
  failure?: string;
}

export function commandOf(step: ShellStep, frame: Frame): Command {
  const { cwd, workspace, options } = frame.run;
  // A mined procedure was never read from a file, where this is a mistake.
  if (putsValueInCode(step.words, step.input)) throw new Error('a value would become code');
  requireNoOption(step, frame);
  requireNoShellSyntax(step, frame);
  frame.requireValues({ list: step.words });
  return {
    words: wordsOf(step, frame),
    folder: resolve(cwd, fromHome(step.folder ?? '', frame)),
    input: step.input && frame.text(step.input),
    env: workspace.env,
    signal: options.signal,
  };
}

/** A word is one argument, whatever its value holds. Only a list gives one for each item. */
export function wordsOf({ words }: ShellStep, frame: Frame): string[] {
  return words.flatMap((word) => {
    if (typeof word === 'string') return fromHome(word, frame);
    const prefix = word.prefix && fromHome(word.prefix, frame);
    return textsOf(frame.foresee({ ...word, prefix }));
  });
}

const textsOf = (value: unknown) => [value].flat().map(asText);

function fromHome(path: string, frame: Frame): string {
  const { HOME, USERPROFILE: home = HOME } = frame.run.workspace.env;
  return home && path.startsWith('~/') ? home + path.slice(1) : path;
}

function requireNoOption({ words }: ShellStep, frame: Frame): void {
  for (const word of words) {
    if (word === '--') return;
    if (typeof word === 'string' || word.prefix?.startsWith('-')) continue;
    if (!textsOf(frame.foresee(word)).some((text) => LIKE_AN_OPTION.test(text))) continue;
    throw new Error(
      `${word.slot} starts with a dash, and would pass for an option. ` +
        `To allow that, write the step with -- before it, or as --option={{${word.slot}}}`,
    );
  }
}

function requireNoShellSyntax({ words }: ShellStep, frame: Frame): void {
  const sources = words.map(sourceOf);
  const program = sources[programAt(words)] ?? '';
  if (!JOINS_FOR_A_SHELL.test(program) && !sources.some((it) => /^-command$/i.test(it))) return;
  const isPlain = (slot: string) =>
    textsOf(frame.find(slot)).every((it) => PLAIN_TO_A_SHELL.test(it));
  const risky = words.flatMap(slotsIn).find((slot) => !isPlain(slot));
  if (risky) throw new Error(`${program} gives ${risky} to a shell, so it must be one plain word`);
}

/** Leading words like `NAME=value` are variables, as in a shell. The program comes after them. */
export function programAt(words: Text[]): number {
  const at = words.findIndex((word) => !ASSIGNMENT.test(sourceOf(word)));
  return Math.max(at, 0);
}

export function execute({ words, folder, input, env, signal }: Command): Promise<Ending> {
  if (!existsSync(folder)) throw new Error(`there is no folder ${folder}`);
  const start = programAt(words);
  const [program = '', ...args] = words.slice(start);
  const variables = words.slice(0, start).map((word) => word.split(/=(.*)/s, 2));
  const options = {
    cwd: folder,
    // A step has no terminal, so an editor would wait for ever.
    env: { ...env, GIT_EDITOR: 'false', ...Object.fromEntries(variables) },
    maxBuffer: MAX_MEGABYTES * 1e6,
    signal,
  };
  return new Promise((done) => {
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      const printed = [stdout.trim(), stderr.trim()].filter(Boolean);
      const failure = error ? [causeOf(error, program), ...printed].join('\n') : undefined;
      done({ stdout, stderr, failure });
    });
    // A program need not read its input.
    child.stdin?.on('error', () => {}).end(input);
  });
}

function causeOf({ code, signal, message }: ExecFileException, program: string): string {
  if (code === 'ENOENT') return `there is no program ${program}`;
  if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return `it printed over ${MAX_MEGABYTES} MB`;
  if (code === 'ABORT_ERR') return 'it was interrupted';
  if (typeof code === 'number') return `it ended with exit code ${code}`;
  return signal ? `it was ended by ${signal}` : message;
}
