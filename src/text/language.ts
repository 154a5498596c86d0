import { simplified } from './simplified.ts';
import { isChinese } from './tokens.ts';

export const LANGUAGES = ['en', 'zh-Hans', 'zh-Hant'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Whatever is not Chinese counts as English. One Traditional character decides the script. */
export function languageOf(text: string): Language {
  // The first test is much the quicker, and settles most texts.
  if (!/[\u3400-\u9fff]/.test(text) || !isChinese(text)) return 'en';
  return simplified(text) === text ? 'zh-Hans' : 'zh-Hant';
}
