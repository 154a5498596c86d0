import type { IndexEntry } from '../../entry.ts';
import type { LayerFile } from '../../indexing/layer-file.ts';
import { addPostings, revisedPostings, type Weights } from '../../indexing/posting.ts';
import { bytesOf, type Values } from '../../indexing/table.ts';
import { endsOf, queryOf } from '../../query.ts';
import { addTo, packed } from '../vectors.ts';
import type { Lexicon, Word } from './lexicon.ts';
import { signatureOf } from './signatures.ts';
import { gistKey, SIGNATURES, termKey, topicKey, vectorKey, worthOf } from './topics.ts';

const IN_NAME = 2;
const ELSEWHERE = 1;

export function encodeTopics(entries: IndexEntry[], lexicon: Lexicon): Values {
  const values: Values = new Map();
  const byKey = new Map<string, number[]>();
  const vocabulary: Word[] = [];
  for (const [number, entry] of entries.entries()) {
    const { gist, words, weights } = meaningOf(entry, lexicon);
    values.set(gistKey(number), gist);
    for (const [key, word] of words) if (!byKey.has(key)) vocabulary.push(word);
    addPostings(byKey, number, weights);
  }
  for (const [key, postings] of byKey) values.set(key, bytesOf(postings));
  return new Map([...values, ...vocabularyValues(vocabulary, [])]);
}

/** The values that change when skills of a layer are replaced, each under its own number. */
export function revisedTopics(
  layer: LayerFile,
  revisions: Map<number, IndexEntry>,
  lexicon: Lexicon,
): Values {
  const revised = [...revisions].map(([number, entry]) => {
    const { gist, words, weights: after } = meaningOf(entry, lexicon);
    return { number, gist, words, before: meaningOf(layer.entry(number), lexicon).weights, after };
  });
  const newWords = new Map<string, Word>();
  for (const [key, word] of revised.flatMap(({ words }) => [...words])) {
    if (!newWords.has(key) && layer.postings(key).length === 0) newWords.set(key, word);
  }
  const earlier = layer.topics?.vocabularies()[0]?.signatures ?? [];
  const values = vocabularyValues([...newWords.values()], earlier);
  for (const { number, gist } of revised) values.set(gistKey(number), gist);
  for (const [key, postings] of revisedPostings(layer.postings, revised)) {
    values.set(key, bytesOf(postings));
  }
  return values;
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

/** Gives the words the places after those whose signatures are there already. */
function vocabularyValues(words: Word[], earlier: Iterable<number>): Values {
  const values: Values = new Map();
  const signatures = [...earlier];
  for (const { term, vector } of words) {
    const signature = signatureOf(vector);
    const place = signatures.length / signature.length;
    signatures.push(...signature);
    values.set(vectorKey(place), packed(vector));
    values.set(termKey(place), Buffer.from(term));
  }
  return values.set(SIGNATURES, bytesOf(signatures));
}
