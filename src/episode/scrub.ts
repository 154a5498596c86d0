import { isClean, startOf } from '../text/excerpt.ts';
import { isSecretName, REDACTED, redact } from '../text/redact.ts';
import { isSecretField } from '../text/secrets/by-field.ts';
import { isLiteral } from '../text/secrets/values.ts';

const WORD_LENGTH = 400;
const MAX_WORDS = 100;
const VALUE_LENGTH = 2000;
const MAX_VALUES = 200;
const MAX_DEPTH = 6;
/** No rule looks further back than this. */
const LEAD_LENGTH = 400;

/** The words of a command, bounded and redacted, also where only the word before tells. */
export function scrubWords(raw: string[]): string[] {
  const isShort = raw.length <= MAX_WORDS && raw.every((word) => word.length <= WORD_LENGTH);
  if (isShort && isClean(raw.join(' '))) return raw;
  return hiddenByLead(raw.slice(0, MAX_WORDS).map(scrubWord));
}

/** Hides each word that the words before it give away, as `--password` does. */
function hiddenByLead(words: string[]): string[] {
  const line = words.join(' ');
  if (redact(line) === line) return words;
  return words.map((word, index) => {
    if (index === 0) return word;
    const lead = words.slice(0, index).join(' ').slice(-LEAD_LENGTH);
    const quoted = requoted(word);
    return redact(`${lead} ${quoted}`).endsWith(quoted) ? word : REDACTED;
  });
}

/** A word with a space gets its quotes back, after the option that it may start with: `-p"a b"`. */
function requoted(word: string): string {
  if (!/\s/.test(word)) return word;
  const option = /^-\w/.exec(word)?.[0] ?? '';
  return option + JSON.stringify(word.slice(option.length));
}

/** The shell's quotes are gone, so a value with a space or a quote in it is taken whole here. */
export function scrubWord(word: string): string {
  const [, name = '', value = ''] = /^([\w-]{1,80})=(.*[\s'"`\\])/s.exec(word) ?? [];
  if (isSecretName(name) && isLiteral(value)) return `${name}=${REDACTED}`;
  return startOf(word, WORD_LENGTH);
}

/** A list of texts may be the words of a command. */
export function hiddenInList(items: unknown[]): unknown[] {
  const isWords = items.length <= MAX_WORDS && items.every((item) => typeof item === 'string');
  return isWords ? hiddenByLead(items) : items;
}

/** A tool's arguments, bounded and redacted, also where only the key tells. */
export function scrubArguments(
  args: Record<string, unknown>,
  relative: (text: string) => string,
): Record<string, unknown> {
  let valuesLeft = MAX_VALUES;

  function scrubObject(object: object, depth: number): Record<string, unknown> {
    const entries = Object.entries(object)
      .slice(0, Math.max(valuesLeft, 0))
      .map(([key, value]) => {
        const isSecret = isSecretField(object, key, value);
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
    const kept = value.slice(0, Math.max(valuesLeft, 0));
    return hiddenInList(kept.map((item) => scrub(item, false, depth + 1)));
  }

  return scrubObject(args, 0);
}
