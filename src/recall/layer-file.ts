import { join } from 'node:path';
import type { Project } from '../episode/project.ts';
import { WontedError } from '../text/error.ts';
import type { IndexEntry, Standing } from './entry.ts';
import { examplesOf } from './examples.ts';
import { type Layer, layerOf, weightsOf } from './layer.ts';
import { encodeTopics, revisedTopics } from './meaning/encode-topics.ts';
import { withLexicon } from './meaning/lexicon.ts';
import { topicsIn } from './meaning/topics.ts';
import { postingOf, type Run, withPosting } from './posting.ts';
import { encodeTable, openTable, type Table } from './table.ts';

/** An index is two files: a large base, and the changes since it was built. */
export const BASE = 'base.index';
export const CHANGES = 'changes.index';

export type IndexedProject = Pick<Project, 'id' | 'name' | 'folders'>;

export interface About {
  /** Names one build of the base. Changes count only over the base that they name. */
  build: string;
  projects: IndexedProject[];
  /** The numbers of the base's skills that have since been changed or removed. */
  hidden: number[];
  /** The path of the lexicon, if it holds meaning as well as words. */
  lexicon?: string;
}

export interface LayerFile extends Layer, About {
  /** The skills of each project, and under `''` those of none, are numbered in one run. */
  scopes: [projectId: string, run: Run][];
  postings(term: string): Int32Array;
  summary: Summary;
  ids(): string[];
  standing(): Standing[];
  entry(number: number): IndexEntry;
}

/** The index is missing or damaged. Publishing it in full puts that right. */
export class BadIndexError extends WontedError {
  constructor(indexDir: string, cause: unknown) {
    const message = `The recall index in ${indexDir} is missing or damaged, and must be rebuilt.`;
    super('bad-index', message, { cause });
  }
}

// Terms never hold a colon, so they can be keys beside these.
const SUMMARY = ':summary';
const IDS = ':ids';
const STANDING = ':standing';
const CUES = ':cues';
const cardKey = (number: number) => `:card:${number}`;
const entryKey = (number: number) => `:entry:${number}`;

interface Summary extends About, Pick<LayerFile, 'scopes' | 'size' | 'keywords'> {}

export function encodeLayer(unordered: IndexEntry[], about: About): Buffer {
  const { entries, scopes } = byProject(unordered);
  const { byTerm, keywords, card, cues } = layerOf(entries);
  const values = about.lexicon
    ? withLexicon(about.lexicon, (lexicon) => encodeTopics(entries, lexicon))
    : new Map<string, Uint8Array>();
  const put = (key: string, value: unknown) => values.set(key, Buffer.from(JSON.stringify(value)));
  for (const [term, postings] of byTerm) {
    values.set(term, new Uint8Array(new Int32Array(postings).buffer));
  }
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
  const values = revisedPostings(layer, revisions);
  const put = (key: string, value: unknown) => values.set(key, Buffer.from(JSON.stringify(value)));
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

function revisedPostings(layer: LayerFile, revisions: Map<number, IndexEntry>) {
  const byTerm = new Map<string, Int32Array>();
  const weigh = (entry: IndexEntry) => weightsOf(entry, examplesOf(entry));
  for (const [number, entry] of revisions) {
    const [before, after] = [weigh(layer.entry(number)), weigh(entry)];
    const postingIn = (weights: Map<string, number>, term: string) =>
      weights.has(term) && postingOf(number, weights.get(term) ?? 0);
    for (const term of new Set([...before.keys(), ...after.keys()])) {
      if (postingIn(before, term) === postingIn(after, term)) continue;
      const postings = byTerm.get(term) ?? layer.postings(term);
      byTerm.set(term, withPosting(postings, number, after.get(term)));
    }
  }
  return new Map<string, Uint8Array>(
    [...byTerm].map(([term, { buffer }]) => [term, new Uint8Array(buffer)]),
  );
}

function byProject(unordered: IndexEntry[]) {
  const groups = new Map<string, IndexEntry[]>([['', []]]);
  for (const entry of unordered) {
    const group = groups.get(entry.projectId ?? '') ?? [];
    groups.set(entry.projectId ?? '', group);
    group.push(entry);
  }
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

/** Lends the index as it is at one moment: the base, and the changes if they still apply. */
export function withIndex<Result>(
  indexDir: string,
  use: (base: LayerFile, changes?: LayerFile) => Result,
): Result {
  const tables: Table[] = [];
  const checked = <Value>(read: () => Value): Value => {
    try {
      return read();
    } catch (cause) {
      throw new BadIndexError(indexDir, cause);
    }
  };
  const open = (name: string) => {
    const table = checked(() => openTable(join(indexDir, name)));
    tables.push(table);
    return layerIn(table, checked);
  };
  try {
    // In this order the base is never older than the changes, and a newer one includes them.
    const changes = open(CHANGES);
    const base = open(BASE);
    return use(base, changes.build === base.build ? changes : undefined);
  } finally {
    for (const table of tables) table.close();
  }
}

function layerIn(table: Table, checked: <Value>(read: () => Value) => Value): LayerFile {
  const json = (key: string) => checked(() => JSON.parse(String(table.get(key))));
  const bytes = (key: string) => checked(() => table.get(key) ?? Buffer.alloc(0));
  const summary: Summary = json(SUMMARY);
  return {
    ...summary,
    summary,
    span: summary.size,
    topics: summary.lexicon ? topicsIn(summary.lexicon, bytes) : undefined,
    // The copy aligns the bytes.
    postings: (term) => checked(() => new Int32Array(new Uint8Array(bytes(term)).buffer)),
    card: (number) => json(cardKey(number)),
    entry: (number) => json(entryKey(number)),
    ids: () => json(IDS),
    standing: () => json(STANDING),
    cues: () => json(CUES),
  };
}
