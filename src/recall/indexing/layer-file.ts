import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../../episode/project.ts';
import { WontedError } from '../../text/error.ts';
import type { IndexEntry, Standing } from '../entry.ts';
import { topicsIn } from '../meaning/local/topics.ts';
import type { Card, Layer } from './layer.ts';
import type { Run } from './posting.ts';
import { integersIn, openTable, type Table, tableIn } from './table.ts';

/** An index is three files: a large base, the changes since it was built, and the latest few. */
export const BASE = 'base.index';
export const LAYERS = [BASE, 'changes.index', 'latest.index'];
/** A layer's place in that list. */
export const LEVEL = { base: 0, changes: 1, latest: 2 };

export type IndexedProject = Pick<Project, 'id' | 'name' | 'folders'> &
  Partial<Pick<Project, 'remotes'>>;

export interface About {
  /** Names one writing of this layer. */
  build: string;
  /** The build of the layer beneath. It counts only over that one. */
  over?: string;
  projects: IndexedProject[];
  /** For each layer beneath, the numbers of the skills that have since been changed or removed. */
  hidden: number[][];
}

export interface Summary extends About, Pick<Layer, 'size' | 'keywords'> {
  /** The skills of each project, and under `''` those of none, are numbered in runs. */
  scopes: [projectId: string, run: Run][];
  /** The path of the lexicon, if it holds meaning as well as words. */
  lexicon?: string;
}

export interface LayerFile extends Omit<Layer, 'postings'>, Summary {
  postings(term: string): Int32Array;
  ids(): string[];
  standing(): Standing[];
  entry(number: number): IndexEntry;
  numbersWithId(id: string): number[];
  numbersNamed(name: string): number[];
}

/** One owner's index as it is at one moment: the base, and the layers that apply over it. */
export type Index = [base: LayerFile, ...over: LayerFile[]];

/** The top layer's projects and hidden skills hold for the whole index. */
export const topOf = (index: Index) => index.at(-1) ?? index[0];
export const hiddenIn = (index: Index, level: number) => topOf(index).hidden[level] ?? [];

/** The index is missing or damaged. Publishing it in full puts that right. */
export class BadIndexError extends WontedError {
  constructor(indexDir: string, cause: unknown) {
    const message = `The recall index in ${indexDir} is missing or damaged, and must be rebuilt.`;
    super('bad-index', message, { cause });
  }
}

// Terms never hold a colon, so they can be keys beside these.
export const SUMMARY = ':summary';
export const IDS = ':ids';
export const STANDING = ':standing';
export const CUES = ':cues';
export const cardKey = (number: number) => `:card:${number}`;
export const entryKey = (number: number) => `:entry:${number}`;
export const idKey = (id: string) => `:id:${id}`;
export const nameKey = (name: string) => `:name:${name}`;

/** Lends the index, which is read from disk as it is needed. */
export function withIndex<Result>(indexDir: string, use: (index: Index) => Result): Result {
  const tables: Table[] = [];
  const open = (path: string) => {
    const table = openTable(path);
    tables.push(table);
    return table;
  };
  try {
    return use(indexOf((name) => layerAt(indexDir, name, open)));
  } finally {
    for (const table of tables) table.close();
  }
}

/**
 * Reads all of the index into memory, for a process that will ask it many times.
 * The base of an `earlier` one is kept if it still holds, and is not counted in the bytes.
 */
export function loadIndex(indexDir: string, earlier?: Index): { index: Index; bytes: number } {
  let bytes = 0;
  const read = (path: string) => {
    const file = readFileSync(path);
    bytes += file.length;
    return tableIn(file);
  };
  const isCurrent = ({ build }: LayerFile) => withIndex(indexDir, ([base]) => base.build === build);
  const index = indexOf((name) =>
    name === BASE && earlier && isCurrent(earlier[0]) ? earlier[0] : layerAt(indexDir, name, read),
  );
  return { index, bytes };
}

/** A layer that was encoded, and never written. */
export const decodeLayer = (file: Buffer) => layerIn(tableIn(file), (read) => read());

function indexOf(layerNamed: (name: string) => LayerFile): Index {
  // A writer works upwards, so this opens them downwards. A layer that was replaced in between
  // then includes all that lay over it, and those outdated layers can be left out.
  const layers = LAYERS.toReversed().map(layerNamed).reverse();
  const isOutdated = ({ over }: LayerFile, level: number) =>
    level > 0 && over !== layers[level - 1]?.build;
  const end = layers.findIndex(isOutdated);
  return (end < 0 ? layers : layers.slice(0, end)) as Index;
}

function layerAt(indexDir: string, name: string, open: (path: string) => Pick<Table, 'get'>) {
  const checked = <Value>(read: () => Value): Value => {
    try {
      return read();
    } catch (cause) {
      throw new BadIndexError(indexDir, cause);
    }
  };
  const table = checked(() => open(join(indexDir, name)));
  return layerIn(table, checked);
}

const NO_INTEGERS = new Int32Array();

/** What ranking reads is decoded once, and must not be changed by those who get it. */
function layerIn(
  table: Pick<Table, 'get'>,
  checked: <Value>(read: () => Value) => Value,
): LayerFile {
  const json = (key: string) => checked(() => JSON.parse(String(table.get(key))));
  const bytes = (key: string) => checked(() => table.get(key) ?? Buffer.alloc(0));
  const summary: Summary = json(SUMMARY);
  const integers = (key: string) =>
    checked(() => {
      const stored = table.get(key);
      return stored ? integersIn(stored) : NO_INTEGERS;
    });

  const cards = new Map<number, Card>();
  function card(number: number): Card {
    const found = cards.get(number) ?? json(cardKey(number));
    cards.set(number, found);
    return found;
  }

  let cues: ReturnType<Layer['cues']> | undefined;
  return {
    ...summary,
    span: summary.size,
    topics: summary.lexicon ? topicsIn(summary.lexicon, bytes) : undefined,
    postings: integers,
    card,
    entry: (number) => json(entryKey(number)),
    ids: () => json(IDS),
    standing: () => json(STANDING),
    cues: () => (cues ??= json(CUES)),
    numbersWithId: (id) => [...integers(idKey(id))],
    numbersNamed: (name) => [...integers(nameKey(name))],
  };
}
