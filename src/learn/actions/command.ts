import type { ShellAction } from '../../episode/episode.ts';
import { groupBy, share, unique } from '../../text/tally.ts';
import {
  CHECK_WORD,
  ENVIRONMENTS,
  GIT_GROUPS,
  gitSpelling,
  INTERPRETER,
  LAUNCHERS,
  RUN_WORDS,
  SCRIPT_RUNNERS,
  UTILITIES,
} from './conventions.ts';

/** A shell command, taken apart: `[conda run -n ml] [pytest] [-q tests/]`. */
export interface Command {
  /** Where it ran, if not at the root of the project. */
  folder?: string;
  /** Assignments, launchers and interpreters that come before the program. */
  wrapper: string[];
  /** As it was written, which may be a path. */
  program: string;
  /** The name that the shell or a wrapper has to know: the program, or a script's interpreter. */
  lead: string;
  args: string[];
  subcommands: string[];
  /** The same for every spelling of one action, like `git commit` or `npm test`. */
  key: string;
}

export interface ShellUse {
  action: ShellAction;
  session: string;
}

const LONGEST_WRAPPER = 8;
const BARE_WORD = /^[a-z][a-z0-9]*([:_-][a-z0-9]+)*$/;
/** After a launcher: no flag, number or assignment. */
const PROGRAM = /^[a-z./~][^=]*$/i;
const GRAPHQL_OPERATION = /^(?:query=)?\s*mutation\b[^{]*\{\s*(?:\w+\s*:\s*)?(\w+)/;

export const isFlag = (word: string) => /^--?\w/.test(word);
export const baseName = (path: string) =>
  path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
const programName = (word = '') => baseName(word).replace(/\.(exe|cmd)$/i, '');
export const isUtility = (word: string) => UTILITIES.has(programName(word).toLowerCase());

/**
 * Takes apart all the commands of a project. Which words are wrappers and which are subcommands
 * is read from how the project uses them, so tools that Wonted has never heard of work too.
 */
export function parseCommands(uses: readonly ShellUse[]): Map<ShellAction, Command> {
  const startOfProgram = wrapperFinder(uses.map(({ action }) => action.words));
  const parsed = uses.map(({ action, session }) => {
    const start = startOfProgram(action.words);
    const [program = '', ...rest] = action.words.slice(start);
    // `git -C path` only says where.
    const args = program === 'git' && rest[0] === '-C' ? rest.slice(2) : rest;
    const wrapper = [...(action.env ?? []), ...action.words.slice(0, start)];
    const lead = baseName((/\.\w{1,4}$/.test(program) && wrapper.at(-1)) || program);
    const { folder } = action;
    const key = programName(program);
    const command: Command = { folder, wrapper, program, lead, args, subcommands: [], key };
    return { action, session, command };
  });

  const specific = parsed.filter(({ command }) => !isUtility(command.program));
  for (const ofProgram of groupBy(specific, ({ command }) => command.key).values()) {
    addSubcommands(ofProgram);
  }
  return new Map(parsed.map(({ action, command }) => [action, command]));
}

/** Returns a function that gives the place of the real program in a command's words. */
function wrapperFinder(lines: string[][]): (words: string[]) => number {
  const programs = new Set(lines.map(([first]) => programName(first)));
  const isProgram = (word = '') => programs.has(word) || INTERPRETER.test(word);

  // A wrapper gives itself away by being followed by other programs, like `sudo` is.
  const launchers = new Set(LAUNCHERS);
  for (const [name, group] of groupBy(lines, ([first]) => programName(first))) {
    if (isUtility(name) || INTERPRETER.test(name)) continue;
    const started = group.map(([, second = '']) => second).filter(isProgram);
    const tools = unique(started).filter((word) => !isUtility(word));
    if (tools.length >= 2 && started.length >= group.length / 2) launchers.add(name);
  }

  /** Where the command that the first word wraps begins, or -1. */
  function wrappedAt(words: string[]): number {
    const name = programName(words[0]);
    if (INTERPRETER.test(name)) return scriptAt(words);
    // `command -v cargo` only asks where the program is.
    if (name === 'command' && /^-v$/i.test(words[1] ?? '')) return -1;
    if (launchers.has(name)) return words.findIndex((word, i) => i > 0 && PROGRAM.test(word));
    if (isUtility(name) || name === 'git') return -1;
    const head = words.slice(0, LONGEST_WRAPPER);
    const run = head.findIndex((word) => RUN_WORDS.has(word));
    if (run < 0) return -1;
    const known = head.findIndex((word, i) => i > run && isProgram(word) && !isUtility(word));
    if (known > 0 || !ENVIRONMENTS.has(name)) return known;
    return head.findIndex((word, i) => i > run && !isFlag(word) && !isFlag(head[i - 1] ?? ''));
  }

  return (words) => {
    let start = 0;
    for (let at = wrappedAt(words); at > 0; at = wrappedAt(words.slice(start))) start += at;
    return start;
  };
}

/** Where an interpreter is given its script or module. Inline code has neither. */
function scriptAt(words: string[]): number {
  const at = words.findIndex((word, i) => i > 0 && !isFlag(word));
  const isFile = /^[^\s]+\.\w{1,4}$/.test(words[at] ?? '');
  const isInline = /^(-[cep]|--eval|--test)$/.test(words[at - 1] ?? '');
  return words[at - 1] === '-m' || (isFile && !isInline) ? at : -1;
}

interface Parsed {
  command: Command;
  session: string;
}

function addSubcommands(uses: Parsed[]): void {
  const direct = new Set(uses.map(({ command }) => command.args[0]));
  const operands = new Map(uses.map((use) => [use, operandsOf(use.command.args, direct)]));
  const operandAt = (depth: number) => (use: Parsed) => operands.get(use)?.[depth] ?? '';

  const withOperand = uses.filter(operandAt(0));
  if (share(withOperand, (use) => BARE_WORD.test(operandAt(0)(use))) < 0.6) return;

  for (const [first, group] of groupBy(withOperand, operandAt(0))) {
    if (!BARE_WORD.test(first)) continue;
    const nests = RUN_WORDS.has(first) || hasSubcommands(group, operandAt(1));
    for (const use of group) {
      const second = operandAt(1)(use);
      setSubcommands(use.command, nests && BARE_WORD.test(second) ? [first, second] : [first]);
    }
  }
}

/** The arguments from the subcommand on, without flags and what seem to be their values. */
function operandsOf(args: string[], direct: Set<string | undefined>): string[] {
  return args.filter((word, i) => {
    if (isFlag(word)) return false;
    const before = args[i - 1] ?? '';
    const mayBeValue = isFlag(before) && !before.includes('=');
    return !mayBeValue || (BARE_WORD.test(word) && (direct.has(word) || CHECK_WORD.test(word)));
  });
}

/** Like `gh pr`: nearly always followed by a word that other sessions use as well. */
function hasSubcommands(uses: Parsed[], wordOf: (use: Parsed) => string): boolean {
  if (uses[0]?.command.key === 'git') return GIT_GROUPS.has(uses[0].command.args[0] ?? '');
  const recurring = [...groupBy(uses, wordOf)]
    .filter(([word, group]) => BARE_WORD.test(word) && unique(group.map(sessionOf)).length > 1)
    .flatMap(([, group]) => group);
  const isBare = (use: Parsed) => BARE_WORD.test(wordOf(use));
  return share(uses, isBare) >= 0.85 && recurring.length >= uses.length / 2;
}

const sessionOf = (use: Parsed) => use.session;

function setSubcommands(command: Command, subcommands: string[]): void {
  const isScript = SCRIPT_RUNNERS.has(command.key) && subcommands.length > 1;
  const named = isScript ? subcommands.filter((word) => !RUN_WORDS.has(word)) : subcommands;
  const mutations = command.args.filter((word) => word.includes('mutation'));
  const operation = mutations.flatMap((word) => GRAPHQL_OPERATION.exec(word)?.[1] ?? []);
  command.subcommands = subcommands;
  const key = [command.key, ...named, ...operation.slice(0, 1)].join(' ');
  command.key = gitSpelling(key, command.args);
}
