import { LANGUAGES, type Language } from '../../text/language.ts';
import type { STEP_PHRASES } from './phrases.ts';

export type StepPhrase = keyof typeof STEP_PHRASES;

/** Writes in one language. */
export interface Voice<Phrase = StepPhrase> {
  language: Language;
  say(phrase: Phrase, values?: Record<string, string | number>): string;
  /** "a, b and c", or with another last link. */
  list(items: readonly string[], link?: 'and' | 'both' | 'or' | 'inOrder'): string;
  sentences(...parts: (string | undefined)[]): string;
}

export function voiceWith<Own extends string>(
  phrases: Record<Own | StepPhrase, readonly string[]>,
  wanted: string | undefined,
): Voice<Own | StepPhrase> {
  const language = LANGUAGES.find((known) => known === wanted) ?? 'en';
  const column = LANGUAGES.indexOf(language);
  const say: Voice<Own | StepPhrase>['say'] = (phrase, values = {}) =>
    (phrases[phrase][column] ?? '').replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

  return {
    language,
    say,
    list(items, link) {
      if (!link || items.length < 2) return items.join(say('comma'));
      return say(link, { first: items.slice(0, -1).join(say('comma')), last: items.at(-1) ?? '' });
    },
    sentences: (...parts) => parts.filter(Boolean).join(say('space')),
  };
}

/** A Markdown code span, which the text cannot break out of. */
export const code = (text: string) => `\`${text.replaceAll('`', "'").replace(/\s+/g, ' ')}\``;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Chinese text is set with a space on each side of a code span. */
export const spaced = (text: string) =>
  text.replace(
    /([\u3400-\u9fff]?)(`[^`]*`)(?=([\u3400-\u9fff]?))/g,
    (_, before, span, after) => `${before && `${before} `}${span}${after && ' '}`,
  );
