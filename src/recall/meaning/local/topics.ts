import { integersIn } from '../../indexing/table.ts';
import { unpacked } from '../vectors.ts';
import type { Word } from './lexicon.ts';

// What an index holds of meaning. A skill's topics are the words of its name, description and past
// requests. Nothing here depends on another skill, so a change costs only its own.

export interface Topics {
  /** The path of the lexicon that they were read with. */
  lexicon: string;
  /** The sum of a skill's topics. */
  gist(number: number): Float32Array;
  /** One for each file of the index. */
  vocabularies(): Vocabulary[];
}

/** The topics of all skills, each once. */
export interface Vocabulary {
  signatures: Int32Array;
  vector(place: number): Float32Array;
  term(place: number): string;
}

/** A term holds no tilde or colon, so these can be keys beside the terms. */
export const topicKey = (term: string) => `~${term}`;
export const gistKey = (number: number) => `:gist:${number}`;
export const SIGNATURES = ':signatures';
export const vectorKey = (place: number) => `:vector:${place}`;
export const termKey = (place: number) => `:term:${place}`;

export function topicsIn(lexicon: string, read: (key: string) => Buffer): Topics {
  const vocabulary = (): Vocabulary => ({
    signatures: integersIn(read(SIGNATURES)),
    vector: (place) => unpacked(read(vectorKey(place))),
    term: (place) => read(termKey(place)).toString(),
  });
  const gist = (number: number) => unpacked(read(gistKey(number)));
  return { lexicon, gist, vocabularies: () => [vocabulary()] };
}

/** A word that is also common in requests on any subject counts for this much. */
export const worthOf = (word: Word) => (word.isCommon ? 0.3 : 1);
