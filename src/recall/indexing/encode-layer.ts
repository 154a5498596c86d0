import { groupBy } from '../../text/tally.ts';
import type { IndexEntry, Standing } from '../entry.ts';
import { encodeTopics, revisedTopics } from '../meaning/local/encode-topics.ts';
import { withLexicon } from '../meaning/local/lexicon.ts';
import { examplesOf } from '../words/examples.ts';
import { weightsOf } from '../words/weights.ts';
import { layerOf } from './layer.ts';
import {
  type About,
  CUES,
  cardKey,
  entryKey,
  IDS,
  type LayerFile,
  STANDING,
  SUMMARY,
  type Summary,
} from './layer-file.ts';
import { revisedPostings } from './posting.ts';
import { bytesOf, encodeTable, type Values } from './table.ts';

export function encodeLayer(unordered: IndexEntry[], about: About): Buffer {
  const { entries, scopes } = byProject(unordered);
  const { byTerm, keywords, card, cues } = layerOf(entries);
  const values: Values = about.lexicon
    ? withLexicon(about.lexicon, (lexicon) => encodeTopics(entries, lexicon))
    : new Map();
  const put = jsonWriter(values);
  for (const [term, postings] of byTerm) values.set(term, bytesOf(postings));
  for (const [number, entry] of entries.entries()) {
    put(cardKey(number), card(number));
    put(entryKey(number), entry);
  }
  const ids = entries.map((entry) => entry.id);
  put(IDS, ids);
  put(STANDING, entries.flatMap(standingOf));
  put(CUES, cues());
  put(SUMMARY, { ...about, scopes, size: entries.length, keywords } satisfies Summary);
  return encodeTable(values);
}

/**
 * The values that change when skills of a layer are replaced, each under its own number.
 * All that `encodeLayer` derives from an entry must be revised here too.
 */
export function revisedValues(layer: LayerFile, revisions: Map<number, IndexEntry>) {
  const entries = [...revisions.values()];
  const numbers = [...revisions.keys()];
  const fresh = layerOf(entries);
  const values = revisedWords(layer, revisions);
  const put = jsonWriter(values);
  const merged = <Item extends { number: number }>(old: Item[], revised: Item[]) =>
    old
      .filter(({ number }) => !revisions.has(number))
      .concat(revised.map((item) => ({ ...item, number: numbers[item.number] })))
      .sort((a, b) => a.number - b.number);

  for (const [place, number] of numbers.entries()) {
    put(cardKey(number), fresh.card(place));
    put(entryKey(number), entries[place]);
  }
  put(STANDING, merged(layer.standing(), entries.flatMap(standingOf)));
  put(CUES, merged(layer.cues(), fresh.cues()));
  put(SUMMARY, { ...layer.summary, keywords: merged(layer.keywords, fresh.keywords) });
  if (!layer.lexicon) return values;
  const topics = withLexicon(layer.lexicon, (lexicon) => revisedTopics(layer, revisions, lexicon));
  return new Map([...values, ...topics]);
}

function revisedWords(layer: LayerFile, revisions: Map<number, IndexEntry>): Values {
  const weigh = (entry: IndexEntry) => weightsOf(entry, examplesOf(entry));
  const weights = [...revisions].map(([number, entry]) => ({
    number,
    before: weigh(layer.entry(number)),
    after: weigh(entry),
  }));
  const byTerm = revisedPostings(layer.postings, weights);
  return new Map([...byTerm].map(([term, postings]) => [term, bytesOf(postings)]));
}

function jsonWriter(values: Values) {
  return (key: string, value: unknown) => values.set(key, Buffer.from(JSON.stringify(value)));
}

function byProject(unordered: IndexEntry[]) {
  const groups = new Map([['', []], ...groupBy(unordered, ({ projectId = '' }) => projectId)]);
  let end = 0;
  const scopes: LayerFile['scopes'] = [];
  for (const [projectId, { length }] of groups) {
    scopes.push([projectId, { start: end, end: end + length }]);
    end += length;
  }
  return { entries: [...groups.values()].flat(), scopes };
}

function standingOf({ brief, procedure }: IndexEntry, number: number): Standing[] {
  const failures = procedure?.triggers.events?.filter((event) => event.on === 'failure') ?? [];
  return brief || failures.length > 0 ? [{ number, brief, failures }] : [];
}
