import type { Layer } from '../layer.ts';
import { forEachPosting } from '../posting.ts';
import type { AskedWord } from './reading.ts';
import { nearestSignatures, signatureOf } from './signatures.ts';
import { type Topics, topicKey, type Vocabulary } from './topics.ts';
import { cosineTo } from './vectors.ts';

/** Where less of a request is strange to the library, its words need no help. */
const LEAST_STRANGENESS = 0.2;
const MOST_STRANGE_WORDS = 8;
const NEIGHBOURS = 12;
/** The cosine that unrelated words seldom pass. */
const UNRELATED = 0.2;

/**
 * For each skill, how much of the request its topics cover. A strange word, which is the topic of
 * no skill, is covered by the topics nearest to it: its synonyms and translations. The result
 * counts in proportion to the request's strangeness, since the rest has been matched as words.
 */
export function coverageOf(words: AskedWord[], layer: Layer, topics: Topics): Float32Array {
  const strange = words.filter(({ postings }) => postings.length === 0);
  const strangeness = strange.reduce((sum, { share }) => sum + share, 0);
  if (strangeness < LEAST_STRANGENESS) return new Float32Array(0);

  const coverage = new Float32Array(layer.span);
  const cover = (share: number) => (weight: number, number: number) => {
    coverage[number] = (coverage[number] ?? 0) + strangeness * share * weight;
  };
  for (const { postings, share } of words) forEachPosting(postings, cover(share));
  const vocabularies = topics.vocabularies();
  for (const word of strange.sort((a, b) => b.share - a.share).slice(0, MOST_STRANGE_WORDS)) {
    holdersNear(word, layer, vocabularies).forEach(cover(word.share));
  }
  return coverage;
}

/** The skills with a topic near the word, each with the weight of its nearest. */
function holdersNear(word: AskedWord, layer: Layer, vocabularies: Vocabulary[]) {
  const holders = new Map<number, number>();
  const signature = signatureOf(word.vector);
  for (const { signatures, vector, term } of vocabularies) {
    for (const place of nearestSignatures(signature, signatures, NEIGHBOURS)) {
      const cosine = cosineTo(vector(place), word.vector, word.length);
      const likeness = (cosine - UNRELATED) / (1 - UNRELATED);
      if (likeness <= 0) continue;
      forEachPosting(layer.postings(topicKey(term(place))), (weight, number) => {
        holders.set(number, Math.max(holders.get(number) ?? 0, likeness * weight));
      });
    }
  }
  return holders;
}
