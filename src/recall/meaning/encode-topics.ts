import type { IndexEntry } from '../entry.ts';
import type { LayerFile } from '../layer-file.ts';
import { postingOf, withPosting } from '../posting.ts';
import { endsOf, queryOf } from '../query.ts';
import type { Lexicon, Word } from './lexicon.ts';
import { signatureOf } from './signatures.ts';
import { gistKey, SIGNATURES, termKey, topicKey, vectorKey, worthOf } from './topics.ts';
import { addTo, packed } from './vectors.ts';

type Values = Map<string, Uint8Array>;

const IN_NAME = 2;
const ELSEWHERE = 1;

export function encodeTopics(entries: IndexEntry[], lexicon: Lexicon): Values {
  const values: Values = new Map();
  const byTerm = new Map<string, number[]>();
  const vocabulary: Word[] = [];
  for (const [number, entry] of entries.entries()) {
    const { gist, topics } = meaningOf(entry, lexicon);
    values.set(gistKey(number), gist);
    for (const [term, { word, weight }] of topics) {
      const postings = byTerm.get(term) ?? [];
      if (postings.length === 0) vocabulary.push(word);
      postings.push(postingOf(number, weight));
      byTerm.set(term, postings);
    }
  }
  for (const [term, postings] of byTerm) values.set(topicKey(term), bytesOf(postings));
  return new Map([...values, ...vocabularyValues(vocabulary, [])]);
}

/** The values that change when skills of a layer are replaced, each under its own number. */
export function revisedTopics(
  layer: LayerFile,
  revisions: Map<number, IndexEntry>,
  lexicon: Lexicon,
): Values {
  const values: Values = new Map();
  const byTerm = new Map<string, Int32Array>();
  const newWords: Word[] = [];
  for (const [number, entry] of revisions) {
    const before = meaningOf(layer.entry(number), lexicon).topics;
    const { gist, topics } = meaningOf(entry, lexicon);
    values.set(gistKey(number), gist);
    for (const [term, { word }] of new Map([...before, ...topics])) {
      const weight = topics.get(term)?.weight;
      if (weight === before.get(term)?.weight) continue;
      const postings = byTerm.get(term) ?? layer.postings(topicKey(term));
      if (postings.length === 0) newWords.push(word);
      byTerm.set(term, withPosting(postings, number, weight));
    }
  }
  for (const [term, postings] of byTerm) values.set(topicKey(term), bytesOf(postings));
  const earlier = layer.topics?.vocabularies()[0]?.signatures ?? [];
  return new Map([...values, ...vocabularyValues(newWords, earlier)]);
}

function meaningOf({ skill, requests }: IndexEntry, lexicon: Lexicon) {
  const name = lexicon.wordsOf(skill.name);
  const texts = [endsOf(skill.description), ...requests.map((text) => queryOf(text).text)];
  const gist = new Float32Array(lexicon.width);
  const topics = new Map<string, { word: Word; weight: number }>();
  const add = (word: Word, weight: number) => {
    addTo(gist, word.vector, worthOf(word));
    topics.set(word.term, { word, weight });
  };
  for (const word of texts.flatMap(lexicon.wordsOf)) add(word, ELSEWHERE);
  for (const word of name) add(word, IN_NAME);
  return { gist: packed(gist), topics };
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

const bytesOf = (numbers: ArrayLike<number>) => new Uint8Array(new Int32Array(numbers).buffer);
