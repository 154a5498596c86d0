import { type ExecFileException, execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { asText } from '../skill/procedure/values.ts';
import type { ShellStep, Text } from '../skill/procedure.ts';
import type { Frame } from './state.ts';

const MAX_MEGABYTES = 10;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
/** A dash and a space start an item of a list, and no option. */
const LIKE_AN_OPTION = /^-(?! )/;

/** A shell step with its values filled in. No shell ever sees it. */
export interface Command {
  words: string[];
  folder: string;
  input?: string;
  env: Record<string, string | undefined>;
  signal?: AbortSignal;
}

export interface Ending {
  stdout: string;
  stderr: string;
  failure?: string;
}

export function commandOf(step: ShellStep, frame: Frame): Command {
  const { cwd, workspace, options } = frame.run;
  const endOfOptions = step.words.indexOf('--');
  const areOptionsOver = (at: number) => endOfOptions >= 0 && at > endOfOptions;
  return {
    words: step.words.flatMap((word, at) => argumentsOf(word, frame, areOptionsOver(at))),
    folder: resolve(cwd, step.folder ?? ''),
    input: step.input && frame.text(step.input),
    env: workspace.env,
    signal: options.signal,
  };
}

/** A word is one argument, whatever its value holds. Only a list gives one for each item. */
function argumentsOf(word: Text, frame: Frame, areOptionsOver: boolean): string[] {
  const { HOME, USERPROFILE: home = HOME } = frame.run.workspace.env;
  if (typeof word === 'string')
    return [home && word.startsWith('~/') ? join(home, word.slice(1)) : word];

  const texts = [frame.fill(word)].flat().map(asText);
  const isSafe = areOptionsOver || word.prefix?.startsWith('-');
  if (isSafe || !texts.some((text) => LIKE_AN_OPTION.test(text))) return texts;
  throw new Error(
    `${word.slot} starts with a dash, and would pass for an option. ` +
      `To allow that, write the step with -- before it, or as --option={{${word.slot}}}`,
  );
}

/** Leading words like `NAME=value` are variables, as in a shell. */
export function partsOf(words: string[]) {
  const start = Math.max(
    words.findIndex((word) => !ASSIGNMENT.test(word)),
    0,
  );
  const [program = '', ...args] = words.slice(start);
  const pairs = words.slice(0, start).map((word) => word.split(/=(.*)/s, 2));
  return { variables: Object.fromEntries(pairs) as Record<string, string>, program, args };
}

export function execute({ words, folder, input, env, signal }: Command): Promise<Ending> {
  if (!existsSync(folder)) throw new Error(`there is no folder ${folder}`);
  const { variables, program, args } = partsOf(words);
  const options = {
    cwd: folder,
    env: { ...env, ...variables },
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
  if (typeof code === 'number') return `it ended with exit code ${code}`;
  return signal ? `it was ended by ${signal}` : message;
}
