import { anyOf } from '../patterns.ts';

/** A rule's pattern captures what leads up to a secret, then what may be one. */
export interface Rule {
  pattern: RegExp;
  isSecret(value: string, lead: string): boolean;
}

/** Rules run only on text that has their hint, which is far cheaper to look for. */
export interface RuleGroup {
  hint: RegExp;
  rules: Rule[];
}

export const always = () => true;

/** Text is often JSON inside JSON, so a quote or a line break may be escaped more than once. */
export const QUOTE = /(?:\\{0,7}["'])/.source;
export const BLANK = /(?:\s|\\{1,4}[nrt])/.source;
export const WORD_START = /(?:\b|(?<=\\[nrt]))/.source;

/** A word, or a quoted text with its opening quote. */
export const VALUE = anyOf(
  /\\{1,7}"[^"\\\n]+/,
  /"(?:[^"\\\n]|\\.){1,10000}/,
  /'[^'\n]+/,
  /`[^\s`]+(?=`)/,
  /[^\s"'`\\]+/,
).source;

export function rule(lead: string, value: string, isSecret: Rule['isSecret'], flags = 'gi'): Rule {
  return { pattern: new RegExp(`(${lead})(${value})`, flags), isSecret };
}
