import type { IndexEntry } from '../../entry.ts';
import { addPostings, type Weights } from '../../indexing/posting.ts';
import type { Values } from '../../indexing/table.ts';
import { endsOf, queryOf } from '../../query.ts';
import { addTo, packed } from '../vectors.ts';
import type { Lexicon, Word } from './lexicon.ts';
import { signatureOf } from './signatures.ts';
import { gistKey, SIGNATURES, termKey, topicKey, vectorKey, worthOf } from './topics.ts';

const IN_NAME = 2;
const ELSEWHERE = 1;

/** What a layer holds of meaning, as its skills are added in the order of their numbers. */
export class TopicsDraft {
  readonly #records = new Map<string, Uint8Array>();
  readonly #postings = new Map<string, number[]>();
  readonly #signatures: number[] = [];
  #size = 0;

  add(entries: IndexEntry[], lexicon: Lexicon): void {
    for (const entry of entries) {
      const { gist, words, weights } = meaningOf(entry, lexicon);
      this.#records.set(gistKey(this.#size), gist);
      for (const [key, word] of words) if (!this.#postings.has(key)) this.#addWord(word);
      addPostings(this.#postings, this.#size++, weights);
    }
  }

  values(): Values[] {
    return [this.#records, this.#postings, new Map([[SIGNATURES, this.#signatures]])];
  }

  #addWord({ term, vector }: Word): void {
    const signature = signatureOf(vector);
    const place = this.#signatures.length / signature.length;
    this.#signatures.push(...signature);
    this.#records.set(vectorKey(place), packed(vector));
    this.#records.set(termKey(place), Buffer.from(term));
  }
}

/** A skill's gist, and its topics with their weights, each by its key. */
function meaningOf({ skill, requests }: IndexEntry, lexicon: Lexicon) {
  const texts = [endsOf(skill.description), ...requests.map((text) => queryOf(text).text)];
  const gist = new Float32Array(lexicon.width);
  const words = new Map<string, Word>();
  const weights: Weights = new Map();
  const add = (word: Word, weight: number) => {
    const key = topicKey(word.term);
    addTo(gist, word.vector, worthOf(word));
    words.set(key, word);
    weights.set(key, weight);
  };
  for (const word of texts.flatMap(lexicon.wordsOf)) add(word, ELSEWHERE);
  for (const word of lexicon.wordsOf(skill.name)) add(word, IN_NAME);
  return { gist: packed(gist), words, weights };
}
