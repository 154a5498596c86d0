import { joinText } from './procedure/values.ts';
import type { Scalar, ShellStep, SlashStep, Text } from './procedure.ts';

const NEEDS_NO_QUOTES = /^[\w@%+=:,./~^-]+$/;
const PATH_PATTERN = /^[\w./~-]*\/[\w./*-]*$/;

/** A shell step as a person would type it. */
export function lineOf({ folder, words }: ShellStep, values?: ReadonlyMap<string, Scalar>): string {
  return (folder ? `cd ${quoted(folder)} && ` : '') + commandText(words, values);
}

export const slashLine = ({ name, args = '' }: SlashStep) => `/${name} ${args}`.trim();

/** A slot with no value yet is shown as `<name>`. */
export function commandText(words: readonly Text[], values?: ReadonlyMap<string, Scalar>): string {
  const shown = (slot: string) => (values?.has(slot) ? quoted(`${values.get(slot)}`) : `<${slot}>`);
  const texts = words.map((word) => {
    if (typeof word !== 'string') return joinText(word, shown, quoted);
    return PATH_PATTERN.test(word) ? word : quoted(word);
  });
  return texts.join(' ');
}

export function quoted(word: string): string {
  return NEEDS_NO_QUOTES.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
