import type { Scalar, Slot, Step } from './procedure.ts';

const NEEDS_NO_QUOTES = /^[\w@%+=:,./~^-]+$/;
const PATH_PATTERN = /^[\w./~-]*\/[\w./*-]*$/;

/** A shell step as a person would type it. */
export function lineOf(
  { folder, words }: Extract<Step, { kind: 'shell' }>,
  values?: ReadonlyMap<string, Scalar>,
): string {
  return (folder ? `cd ${quoted(folder)} && ` : '') + commandText(words, values);
}

/** A slot with no value yet is shown as `<name>`. */
export function commandText(
  words: readonly (string | Slot)[],
  values?: ReadonlyMap<string, Scalar>,
): string {
  const texts = words.map((word) => {
    if (typeof word === 'string') return PATH_PATTERN.test(word) ? word : quoted(word);
    const value = values?.get(word.slot);
    return (word.prefix ?? '') + (value === undefined ? `<${word.slot}>` : quoted(String(value)));
  });
  return texts.join(' ');
}

function quoted(word: string): string {
  return NEEDS_NO_QUOTES.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
