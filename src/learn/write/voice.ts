import { simplified } from '../../text/simplified.ts';
import { isChinese } from '../../text/tokens.ts';
import { count, share } from '../tally.ts';
import { PHRASES, type Phrase } from './phrases.ts';

const LANGUAGES = ['en', 'zh-Hans', 'zh-Hant'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Writes in one language. */
export interface Voice {
  language: Language;
  say(phrase: Phrase, values?: Record<string, string | number>): string;
  /** "a, b and c", or with another last link. */
  list(items: readonly string[], link?: 'and' | 'both' | 'or' | 'inOrder'): string;
  sentences(...parts: (string | undefined)[]): string;
}

/** Someone who writes Chinese still types "commit" in English, so a third is enough. */
const CHINESE_SHARE = 1 / 3;

export function languageOf(requests: readonly string[]): Language {
  if (share(requests, isChinese) < CHINESE_SHARE) return 'en';
  const chinese = requests.filter(isChinese);
  const traditional = count(chinese, (text) => simplified(text) !== text);
  return traditional > chinese.length / 3 ? 'zh-Hant' : 'zh-Hans';
}

export function voiceOf(wanted: string | undefined): Voice {
  const language = LANGUAGES.find((known) => known === wanted) ?? 'en';
  const column = LANGUAGES.indexOf(language);
  const say: Voice['say'] = (phrase, values = {}) =>
    (PHRASES[phrase][column] ?? '').replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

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
