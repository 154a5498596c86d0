import { resolve } from 'node:path';
import { putsValueInCode } from '../skill/procedure/command-line.ts';
import { asText, slotsIn, sourceOf } from '../skill/procedure/values.ts';
import type { ShellStep, Text } from '../skill/procedure.ts';
import type { Environment } from '../text/environment.ts';
import type { Confinement } from './context.ts';
import type { Frame } from './frame.ts';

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
  env: Environment;
  signal?: AbortSignal;
  /** Holds the skill's files, if a step refers to them. */
  skillFolder?: string;
  confinement?: Confinement;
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
    skillFolder: frame.folder,
    confinement: options.confinement,
  };
}

/** A word is one argument, whatever its value holds. Only a list gives one for each item. */
export function wordsOf({ words }: ShellStep, frame: Frame): string[] {
  return words.flatMap((word) => {
    if (typeof word === 'string') return fromHome(word, frame);
    const prefix = word.prefix && fromHome(word.prefix, frame);
    return textsOf(frame.preview({ ...word, prefix }));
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
    if (!textsOf(frame.preview(word)).some((text) => LIKE_AN_OPTION.test(text))) continue;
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
