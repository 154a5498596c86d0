import type { Layer } from '../../indexing/layer.ts';
import type { Query } from '../../query.ts';
import type { TextOdds } from '../../search-text.ts';
import { relativeLength, search, UNSEEN_SKILLS } from '../../words/search.ts';
import { cosineTo, lengthOf } from '../vectors.ts';
import { coverageOf } from './coverage.ts';
import { readingOf } from './reading.ts';

interface Evidence {
  number: number;
  words: number;
  exact: number;
  near: number;
  /** The cosine of the request's gist and the skill's. */
  likeness: number;
  /** All of these together, as it compares with its rivals. */
  merit: number;
}

/** What full coverage, and a likeness of 1, are worth against the odds that words give. */
const EXACT_WORTH = 3;
const NEAR_WORTH = 1.5;
const LIKENESS_WORTH = 2;
/** However unlike the gists are, this share of the other evidence stands. */
const LEAST_SHARE = 0.25;

/** Nothing where the index holds no meaning, or the lexicon knows none of the words. */
export function searchWithLexicon(query: Query, layer: Layer, byWords: Map<number, number>) {
  const { topics } = layer;
  const reading = topics && readingOf(query.text, layer, topics.lexicon);
  if (!reading) return undefined;

  const { exact, near } = coverageOf(reading.words, layer, topics);
  const covered = exact.map((own, number) => EXACT_WORTH * own + NEAR_WORTH * (near[number] ?? 0));
  const shortlist = covered.length > 0 ? search(query, layer, covered) : byWords;
  const gistLength = lengthOf(reading.gist);
  // The gist of a long request is a blur, so it counts for less.
  const likenessWorth = LIKENESS_WORTH / relativeLength(query);
  const found = [...shortlist].map(([number, words]) => {
    const likeness = cosineTo(topics.gist(number), reading.gist, gistLength);
    const merit = words + (covered[number] ?? 0) + likenessWorth * Math.max(0, likeness);
    return { number, words, exact: exact[number] ?? 0, near: near[number] ?? 0, likeness, merit };
  });
  return oddsAmong(found, layer.size);
}

/** Merit tells which skill is best, but not whether any fits. The others keep their distance. */
function oddsAmong(found: Evidence[], size: number): Map<number, TextOdds> {
  const [best] = found.sort((a, b) => b.merit - a.merit);
  const scale = best?.merit ? oddsFor(best, size) / best.merit : 0;
  return new Map(
    found.map(({ number, words, merit }) => {
      const odds = scale * merit;
      return [number, { odds, isByMeaning: odds > 2 * words }];
    }),
  );
}

/**
 * The more skills there are, the nearer one of them is by chance. A likeness below that of chance
 * counts against a skill. Both figures are fitted to requests that need no skill.
 */
function oddsFor({ words, exact, near, likeness }: Evidence, size: number): number {
  const crowding = Math.log(size + UNSEEN_SKILLS);
  const evidence = words + exact + (6 * near) / crowding;
  const chanceLikeness = 0.2 * Math.sqrt(crowding);
  return Math.max(evidence + LIKENESS_WORTH * (likeness - chanceLikeness), LEAST_SHARE * evidence);
}
