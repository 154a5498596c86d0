import { isClean, startOf } from '../text/excerpt.ts';
import { isSecretName, REDACTED, redact } from '../text/redact.ts';

const WORD_LENGTH = 400;
const MAX_WORDS = 100;
const VALUE_LENGTH = 2000;
const MAX_VALUES = 200;
const MAX_DEPTH = 6;

/** The words of a command, bounded and redacted, also where only the word before tells. */
export function scrubWords(raw: string[]): string[] {
  const isShort = raw.length <= MAX_WORDS && raw.every((word) => word.length <= WORD_LENGTH);
  if (isShort && isClean(raw.join(' '))) return raw;
  const words = raw.slice(0, MAX_WORDS).map(scrubWord);
  const line = words.join(' ');
  if (redact(line) === line) return words;
  return words.map((word, index) => {
    if (index === 0) return word;
    const before = words.slice(0, index).filter((_, at) => at < 3 || at >= index - 2);
    const quoted = /\s/.test(word) ? JSON.stringify(word) : word;
    return redact(`${before.join(' ')} ${quoted}`).endsWith(quoted) ? word : REDACTED;
  });
}

/** The value of `NAME=value` is quoted again, so that a secret with a space is taken whole. */
export function scrubWord(word: string): string {
  if (!/^[\w-]{1,80}=[^\s'"]*\s/.test(word)) return startOf(word, WORD_LENGTH);
  return startOf(word.replace('=', "='"), WORD_LENGTH).replace("='", '=');
}

/** A tool's arguments, bounded and redacted, also where only the key tells. */
export function scrubArguments(
  args: Record<string, unknown>,
  relative: (text: string) => string,
): Record<string, unknown> {
  let valuesLeft = MAX_VALUES;

  function scrubObject(object: object, depth: number): Record<string, unknown> {
    // A header or a variable may come as `{ name, value }`.
    const label = 'name' in object && typeof object.name === 'string' ? object.name : '';
    const entries = Object.entries(object)
      .slice(0, Math.max(valuesLeft, 0))
      .map(([key, value]) => {
        const isSecret = isSecretName(key === 'value' ? label : key);
        return [startOf(key, WORD_LENGTH), scrub(value, isSecret, depth)];
      });
    return Object.fromEntries(entries);
  }

  function scrub(value: unknown, isSecret: boolean, depth: number): unknown {
    valuesLeft--;
    if (value === null || value === '' || typeof value === 'boolean') return value;
    if (isSecret) return REDACTED;
    if (typeof value === 'string') return relative(startOf(value, VALUE_LENGTH));
    if (typeof value !== 'object') return value;
    if (depth >= MAX_DEPTH) return '…';
    if (!Array.isArray(value)) return scrubObject(value, depth + 1);
    return value.slice(0, Math.max(valuesLeft, 0)).map((item) => scrub(item, false, depth + 1));
  }

  return scrubObject(args, 0);
}
