import { isCommon } from './common-words.ts';
import type { Layer } from './layer.ts';
import { countsOf, pairsOf, type Query } from './query.ts';

/** Rarity is judged as if the library held this many more skills, on other subjects. */
const UNSEEN_SKILLS = 30;
const COMMON_WORD_SHARE = 0.4;

/**
 * The evidence that the request's words give for each skill, by its number. A term counts by its
 * rarity, which is 1 for a term of one skill alone, so the scale is the same in any library.
 */
export function evidenceFor(query: Query, layer: Layer): Map<number, number> {
  const totals = new Float64Array(layer.size);
  const asked = query.wanted.flatMap((clause) => clause.concat(pairsOf(clause)));
  for (const [term, count] of countsOf(asked)) {
    const postings = layer.postings(term);
    const share = isCommon(term) ? COMMON_WORD_SHARE : 1;
    const worth = share * Math.sqrt(count) * rarity(postings.length / 2, layer.size);
    for (let at = 0; at < postings.length; at += 2) {
      const number = postings[at] ?? 0;
      totals[number] = (totals[number] ?? 0) + worth * (postings[at + 1] ?? 0);
    }
  }
  return bestOf(totals);
}

function rarity(holders: number, size: number): number {
  const inverse = (count: number) => Math.log((size + UNSEEN_SKILLS) / (count + 0.5));
  return inverse(holders) / inverse(1);
}

const SHORTLIST = 10;

function bestOf(totals: Float64Array): Map<number, number> {
  const least = totals.toSorted().at(-SHORTLIST) ?? 0;
  const best: [number, number][] = [];
  totals.forEach((total, number) => {
    if (total > 0 && total >= least) best.push([number, total]);
  });
  return new Map(best.sort((a, b) => b[1] - a[1]).slice(0, SHORTLIST));
}
