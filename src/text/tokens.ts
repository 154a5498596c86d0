import { stemmer } from 'stemmer';
import { simplified } from './simplified.ts';

// Plain ranges, because a `\p{...}` class takes milliseconds to compile in a fresh process.
const LETTERS = 'a-z0-9\\u00df-\\u00f6\\u00f8-\\u024f\\u0300-\\u1fff';
const CJK = '\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af';
const WORD = new RegExp(`[${LETTERS}]+(?:'[a-z]+)?|[${CJK}]+`, 'g');
const STARTS_CJK = new RegExp(`^[${CJK}]`);
const CAMEL_HUMP = /([a-z]{2}|[A-Z](?=[A-Z][a-z]{2}))(?=[A-Z])/g;

const STOP_WORDS = new Set(
  `a about after again all also am an and any are as at be because been before being both but by
  can cannot could did didn do does doesn doing don each for from had has have having he her here
  hers him his how i if in into is isn it its just let lets may me might mine more most much must my
  no nor not now of off ok okay on once only onto or other our ours out over own please pls she
  should so some such than thank thanks that the their theirs them then there these they this those
  through to too up us very via want was wasn we were what when where whether which while who whom
  whose why will with won would yeah yes you your yours`.split(/\s+/),
);
/** Chinese has no spaces, so its function words are cut out of a run of characters. */
const CHINESE_STOP_WORDS =
  /帮我|帮忙|请问|麻烦|一下|一个|可以|为什么|什么|怎么|如何|这个|那个|然后|[我你他她它]们?|[您的了吗呢吧啊呀嘛]/;

const MOST_STEMS = 200_000;
const stems = new Map<string, string>();

/** Lower-case words in order. A run of Chinese, Japanese or Korean characters is one word. */
export function words(text: string): string[] {
  return text.toLowerCase().replaceAll('’', "'").match(WORD) ?? [];
}

/**
 * What a text is searched and compared by, in order: stems without stop words, and overlapping
 * pairs of CJK characters. Identifiers are split, and Traditional Chinese meets Simplified.
 */
export function terms(text: string): string[] {
  const found: string[] = [];
  for (const word of partedWords(text)) {
    if (STARTS_CJK.test(word)) {
      for (const run of runsOf(word)) addBigrams(run, found);
    } else {
      const term = stem(word);
      if (term) found.push(term);
    }
  }
  return found;
}

/** The words and the runs of CJK characters from which a text's terms are made. */
export function spellings(text: string): string[] {
  return partedWords(text).flatMap((word) => (STARTS_CJK.test(word) ? runsOf(word) : word));
}

/** The terms of those words that `terms` parts, left whole: one may write GitHub or github. */
export function unpartedTerms(text: string): string[] {
  const humped = text.match(/[A-Za-z]+/g)?.filter((word) => word.search(CAMEL_HUMP) >= 0) ?? [];
  return humped.flatMap((word) => terms(word.toLowerCase()));
}

/** Whether a text is mostly Chinese. A character counts as much as a word of another language. */
export function isChinese(text: string): boolean {
  const characters = text.match(/[\u3400-\u9fff]/g)?.length ?? 0;
  const kana = text.match(/[\u3040-\u30ff]/g)?.length ?? 0;
  const otherWords = text.match(/[a-z]+/gi)?.length ?? 0;
  return characters > 2 * kana && characters >= otherWords;
}

const partedWords = (text: string) => words(text.normalize('NFKC').replace(CAMEL_HUMP, '$1 '));
const runsOf = (characters: string) => simplified(characters).split(CHINESE_STOP_WORDS);

function addBigrams(run: string, found: string[]): void {
  if (run.length === 1) found.push(run);
  for (let end = 2; end <= run.length; end++) found.push(run.slice(end - 2, end));
}

/** Empty for a stop word. */
function stem(word: string): string {
  const known = stems.get(word);
  if (known !== undefined) return known;
  const [bare = word] = word.split("'");
  // Porter makes `deploi` of "deploy" but `deploy` of "deployment".
  const term = STOP_WORDS.has(bare) ? '' : stemmer(bare).replace(/([aeo])i$/, '$1y');
  if (stems.size >= MOST_STEMS) stems.clear();
  stems.set(word, term);
  return term;
}
