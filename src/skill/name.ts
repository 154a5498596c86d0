import { badInput } from '../text/error.ts';
import { contentId } from '../text/hash.ts';

export const MAX_NAME_LENGTH = 64;

/** Lower-case ASCII words joined by hyphens: the names that every host accepts. */
export function isSkillName(text: string): boolean {
  return text.length <= MAX_NAME_LENGTH && /^[a-z0-9]+(-[a-z0-9]+)*$/.test(text);
}

export function requireSkillName(text: string): void {
  if (!isSkillName(text)) throw badInput('A name is lower-case words with hyphens: weekly-report.');
}

/** A valid name for any text. Words that ASCII cannot spell are stood in for by a short hash. */
export function skillName(text: string): string {
  const plain = splitCamelCase(text).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().trim();
  const words = plain.match(/[a-z0-9]+/g) ?? [];
  const losesWords = words.length === 0 || /(?![a-z])\p{L}/u.test(plain);
  if (!losesWords) return joinWithin(words, MAX_NAME_LENGTH);

  const suffix = `-${contentId(plain).slice(0, 6)}`;
  return (joinWithin(words, MAX_NAME_LENGTH - suffix.length) || 'skill') + suffix;
}

/** Only a text that is one identifier, like `NewsTool`. In a phrase, `GitHub` is one word. */
function splitCamelCase(text: string): string {
  return /^\w+$/.test(text) ? text.replace(/(?<=[a-z]{2})(?=[A-Z][A-Za-z])/g, ' ') : text;
}

/** Cuts between words where it can. */
function joinWithin(words: string[], length: number): string {
  const whole = words.join('-');
  if (whole.length <= length) return whole;
  const lastBreak = whole.lastIndexOf('-', length);
  return whole.slice(0, lastBreak > 0 ? lastBreak : length);
}
