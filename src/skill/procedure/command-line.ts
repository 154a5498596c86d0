import { quoted } from '../command-text.ts';
import type { Text } from '../procedure.ts';
import { sourceOf } from './values.ts';

const PIECE = /(\s+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|(\{\{[^{}'"]{1,210}\}\}|.)/gs;
const SHELL_SYNTAX = /^[|&;<>`$()]$/;
const INTERPRETERS = [
  '(ba|z|da|k|fi)?sh|pwsh|powershell|cmd',
  'python[0-9.]*|node|ruby|perl|php|osascript',
];
const INTERPRETER = new RegExp(`(^|[/\\\\])(${INTERPRETERS.join('|')})(\\.exe)?$`, 'i');
const SCRIPT_FLAG = /^(-[a-z]{0,4}[cep]|-r|--eval|--print|-command|\/c)(=|$)/i;

/** The words of one command. Quotes and backslashes work as in a shell, and nothing else does. */
export function splitLine(line: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  for (const [, space, single, double, escaped, bare] of `${line} `.matchAll(PIECE)) {
    if (bare === '"' || bare === "'") throw new Error(`a ${bare} is not closed`);
    if (SHELL_SYNTAX.test(bare ?? '')) {
      throw new Error(`${bare} needs a shell. Quote it, or use two steps, with input for a pipe`);
    }
    if (space || escaped === '\n') {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else word = (word ?? '') + (single ?? escaped ?? bare ?? double?.replace(/\\(["\\])/g, '$1'));
  }
  return words;
}

/** The line that `splitLine` takes apart into these words. */
export function joinLine(words: Text[]): string {
  const isPlain = (word: string) => word !== '' && !/[\s'"\\|&;<>`$()]/.test(word);
  const sources = words.map(sourceOf);
  return sources.map((word) => (isPlain(word) ? word : quoted(word))).join(' ');
}

/** Whether a value would become part of the code that a shell or an interpreter is given. */
export function putsValueInCode(words: Text[]): boolean {
  const start = words.findIndex((word) => typeof word === 'string' && INTERPRETER.test(word));
  const sources = start < 0 ? [] : words.map(sourceOf);
  const flag = sources.findIndex((word, at) => at > start && SCRIPT_FLAG.test(word));
  const followsScriptFile = sources.slice(start + 1, flag).some((word) => /\.\w+$/.test(word));
  if (flag < 0 || followsScriptFile) return false;
  return typeof words[sources[flag]?.includes('=') ? flag : flag + 1] === 'object';
}
