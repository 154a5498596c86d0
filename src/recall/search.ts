import { isCommon } from './common-words.ts';
import type { Layer } from './layer.ts';
import { countsOf, isSpelled, pairsOf, type Query } from './query.ts';

const SHORTLIST = 10;
/** Rarity is judged as if the library held this many more skills, on other subjects. */
const UNSEEN_SKILLS = 30;
const COMMON_WORD_SHARE = 0.4;
/** A library of this size can tell half of the ordinary words from the telling ones. */
const HALF_KNOWING_SIZE = 120;
/** About what a term weighs in a skill that is about it, and does not just mention it. */
const TOPIC_WEIGHT = 3;
/** In words. A longer request meets more skills by chance, so it must give more evidence. */
const USUAL_LENGTH = 12;
/** Chance meets a pair of CJK characters less often than a word. */
const CJK_LENGTH = 0.3;

/**
 * The best few skills by number, with the odds that the request's words give for each.
 * The odds are even, 1, where the evidence is just more than chance would give.
 */
export function search(query: Query, layer: Layer): Map<number, number> {
  const evidence = new Float64Array(layer.size);
  const asked = query.wanted.flatMap((clause) => clause.concat(pairsOf(clause)));
  for (const [term, count] of countsOf(asked)) {
    const postings = layer.postings(term);
    const share = isCommon(term) ? COMMON_WORD_SHARE : 1;
    const worth = share * Math.sqrt(count) * rarity(postings.length / 2, layer.size);
    const doubt = isSpelled(term) ? doubtOfMentions(layer.size) : 0;
    for (let at = 0; at < postings.length; at += 2) {
      const number = postings[at] ?? 0;
      const weight = postings[at + 1] ?? 0;
      const trust = 1 - doubt / (1 + (weight / TOPIC_WEIGHT) ** 2);
      evidence[number] = (evidence[number] ?? 0) + worth * weight * trust;
    }
  }
  const chance = chanceEvidence(query, layer.size);
  return new Map(bestOf(evidence).map(([number, total]) => [number, total / chance]));
}

/** Inverse document frequency, scaled so that a term of one skill alone has 1 in any library. */
function rarity(holders: number, size: number): number {
  const inverse = (count: number) => Math.log((size + UNSEEN_SKILLS) / (count + 0.5));
  return inverse(holders) / inverse(1);
}

/** In a small library every word looks rare, so a passing mention proves little there. */
function doubtOfMentions(size: number): number {
  return (0.9 * HALF_KNOWING_SIZE) / (size + HALF_KNOWING_SIZE);
}

/** What the best skill seldom exceeds when none fits. Fitted to requests that need no skill. */
function chanceEvidence(query: Query, size: number): number {
  const distinct = [...new Set(query.wanted.flat())];
  const length = distinct.reduce((sum, term) => sum + (isSpelled(term) ? 1 : CJK_LENGTH), 0);
  return (3.3 + 0.2 * Math.log(size)) * Math.max(1, length / USUAL_LENGTH) ** 0.75;
}

function bestOf(evidence: Float64Array): [number, number][] {
  const least = evidence.toSorted().at(-SHORTLIST) ?? 0;
  const best: [number, number][] = [];
  evidence.forEach((total, number) => {
    if (total > 0 && total >= least) best.push([number, total]);
  });
  return best.sort((a, b) => b[1] - a[1]).slice(0, SHORTLIST);
}
