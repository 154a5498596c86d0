// Each takes skills and gives a function from a request to the id of its first match, if any.
import MiniSearch from 'minisearch';

const STOP_WORDS = new Set(
  `a about all also am an and any are as at be been but by can could did do does for from had has
  have he her him his how i if in into is it its just me my no not of on or our out please s she
  should so some t than that the their them then there these they this those to up us was we were
  what when where which who why will with would you your`.split(/\s+/),
);
const CJK = '\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af';
const WORD = new RegExp(`([${CJK}]+)|(?:(?![${CJK}])[\\p{L}\\p{N}])+`, 'gu');

/** Words without stop words, and pairs of CJK characters. */
function tokenize(text) {
  return [...text.toLowerCase().matchAll(WORD)].flatMap(([word, isCjk]) => {
    if (!isCjk || word.length === 1) return STOP_WORDS.has(word) ? [] : [word];
    return Array.from({ length: word.length - 1 }, (_, at) => word.slice(at, at + 2));
  });
}

const K1 = 1.2;
const B = 0.75;

export function bm25(skills) {
  const index = new Map();
  const lengths = skills.map(({ text }, number) => {
    const terms = tokenize(text);
    for (const term of terms) {
      if (!index.has(term)) index.set(term, new Map());
      index.get(term).set(number, (index.get(term).get(number) ?? 0) + 1);
    }
    return terms.length;
  });
  const usualLength = lengths.reduce((sum, length) => sum + length, 0) / skills.length;

  return (request) => {
    const scores = new Float64Array(skills.length);
    for (const term of new Set(tokenize(request))) {
      const holders = index.get(term) ?? new Map();
      const rarity = Math.log(1 + (skills.length - holders.size + 0.5) / (holders.size + 0.5));
      for (const [number, count] of holders) {
        const half = K1 * (1 - B + (B * lengths[number]) / usualLength);
        scores[number] += (rarity * count) / (count + half);
      }
    }
    const best = scores.reduce((most, score) => Math.max(most, score), 0);
    return best > 0 ? skills[scores.indexOf(best)].id : undefined;
  };
}

export function miniSearch(skills) {
  const index = new MiniSearch({ fields: ['name', 'description', 'text'], tokenize });
  index.addAll(skills.map((skill) => ({ ...skill, description: descriptionIn(skill.text) })));
  return (request) => index.search(request)[0]?.id;
}

/** The line of that key, and the indented ones after it. */
const descriptionIn = (text) => text.match(/^description:(.*(?:\r?\n[ \t].*)*)/m)?.[1] ?? '';
