import type { Layer } from '../layer.ts';
import type { Query } from '../query.ts';
import { relativeLength, search } from '../search.ts';
import { coverageOf } from './coverage.ts';
import { readingOf } from './reading.ts';
import { cosineTo, lengthOf } from './vectors.ts';

/** What a request's text says for one skill. */
export interface TextOdds {
  odds: number;
  /** Meaning gave more of them than words did. */
  isByMeaning: boolean;
}

interface Evidence {
  words: number;
  coverage: number;
  /** The cosine of the request's gist and the skill's. */
  likeness: number;
}

/** What full coverage, and a likeness of 1, are worth against the odds that words give. */
const COVERAGE_WORTH = 3;
const LIKENESS_WORTH = 2;
/** Words that do not fit at all still keep this share of their odds. */
const LEAST_WORDS_SHARE = 0.25;

/** The best few skills by number, on words, and on meaning too where the index holds it. */
export function searchText(query: Query, layer: Layer): Map<number, TextOdds> {
  const { topics } = layer;
  const reading = topics && readingOf(query.text, layer, topics.lexicon);
  if (!topics || !reading) {
    const found = [...search(query, layer)];
    return new Map(found.map(([number, odds]) => [number, { odds, isByMeaning: false }]));
  }

  const coverage = coverageOf(reading.words, layer, topics);
  const gistLength = lengthOf(reading.gist);
  const length = relativeLength(query);
  const headStart = { figures: coverage, worth: COVERAGE_WORTH };
  const found = [...search(query, layer, headStart)].map(([number, words]) => {
    const likeness = cosineTo(topics.gist(number), reading.gist, gistLength);
    const evidence = { words, coverage: coverage[number] ?? 0, likeness };
    return { number, ...evidence, merit: meritOf(evidence, length) };
  });
  const [best] = found.sort((a, b) => b.merit - a.merit);
  // Merit tells which skill is best, but not whether any fits. The others keep their distance.
  const scale = best?.merit ? oddsFor(best, layer.size) / best.merit : 0;
  return new Map(
    found.map(({ number, words, merit }) => {
      const odds = scale * merit;
      return [number, { odds, isByMeaning: odds > 2 * words }];
    }),
  );
}

/** The gist of a long request is a blur, so it counts for less. */
function meritOf({ words, coverage, likeness }: Evidence, length: number): number {
  return words + COVERAGE_WORTH * coverage + (LIKENESS_WORTH * Math.max(0, likeness)) / length;
}

/** A likeness above that of chance adds to the odds, and one below it takes from them. */
function oddsFor({ words, coverage, likeness }: Evidence, size: number): number {
  const evidence = words + coverage;
  const fused = evidence + LIKENESS_WORTH * (likeness - chanceLikeness(size));
  return Math.max(fused, LEAST_WORDS_SHARE * evidence);
}

/** What the best skill seldom exceeds when none fits. Fitted to requests that need no skill. */
function chanceLikeness(size: number): number {
  return 0.2 * Math.sqrt(Math.log(size + 30));
}
