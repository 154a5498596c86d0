import { quoted } from '../command-text.ts';
import type { Text } from '../procedure.ts';
import { slotsIn, sourceOf } from './values.ts';

const PIECE = /([^\S\n]+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|(\{\{[^{}'"]{1,210}\}\}|.)/gs;
const SHELL_SYNTAX = /[|&;<>`$()]/;
const INTERPRETERS = [
  '(ba|z|da|k|fi)?sh|pwsh|powershell|cmd',
  'python[0-9.]*|node|ruby|perl|php|osascript',
];
const INTERPRETER = new RegExp(`(^|[/\\\\])(${INTERPRETERS.join('|')})(\\.exe)?$`, 'i');
const CODE_OPTION = /^(-[a-z]{0,4}[cep][a-z]{0,4}|-r|--eval|--print|-command|\/c)($|=|\{\{)/i;
/** After a script file or a module, all words are its own. */
const SCRIPT = /^[^-].*\.\w+$|^-m$/;

/** The words of one command. Quotes and backslashes work as in a shell, and nothing else does. */
export function splitLine(line: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  for (const [, space, single, double, escaped, bare] of `${line.trim()} `.matchAll(PIECE)) {
    if (space || escaped === '\n') {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else {
      const piece = single ?? escaped ?? (bare ? unquoted(bare) : doubleQuoted(double ?? ''));
      word = (word ?? '') + piece;
    }
  }
  return words;
}

function unquoted(piece: string): string {
  if (piece === '"' || piece === "'") throw new Error(`a ${piece} is not closed`);
  if (piece === '\n') throw new Error('a step is one command. Give each line a step of its own');
  if (piece.length > 1 || !SHELL_SYNTAX.test(piece)) return piece;
  throw new Error(`${piece} needs a shell. Quote it, or use two steps, with input for a pipe`);
}

function doubleQuoted(piece: string): string {
  return piece.replace(/\\(["\\$`])|`|\$[\w{(]/g, (found, escaped) => {
    if (escaped) return escaped;
    throw new Error(`${found[0]} needs a shell. To mean the sign itself, use single quotes`);
  });
}

/** The line that `splitLine` takes apart into these words. */
export function joinLine(words: Text[]): string {
  const isPlain = (word: string) => /^[^\s'"\\]+$/.test(word) && !SHELL_SYNTAX.test(word);
  const sources = words.map(sourceOf);
  return sources.map((word) => (isPlain(word) ? word : quoted(word))).join(' ');
}

/** Whether a value would become part of the code that a shell or an interpreter is given. */
export function putsValueInCode(words: Text[], input?: Text): boolean {
  const start = words.findIndex((word) => typeof word === 'string' && INTERPRETER.test(word));
  if (start < 0) return false;
  const args = words.slice(start + 1);
  let isCodeNext = false;
  for (const word of args) {
    const source = sourceOf(word);
    if (CODE_OPTION.test(source)) {
      if (holdsValue(word)) return true;
      isCodeNext = !source.includes('=');
    } else if (isCodeNext && !source.startsWith('-')) {
      if (holdsValue(word)) return true;
      isCodeNext = false;
    } else if (SCRIPT.test(source)) return false;
  }
  // With nothing but options, it takes its input for the code.
  return holdsValue(input) && args.every((word) => sourceOf(word).startsWith('-'));
}

const holdsValue = (text?: Text) => slotsIn(text).some((slot) => slot !== 'skill');
