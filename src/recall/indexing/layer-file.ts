import { join } from 'node:path';
import type { Project } from '../../episode/project.ts';
import { WontedError } from '../../text/error.ts';
import type { IndexEntry, Standing } from '../entry.ts';
import { topicsIn } from '../meaning/local/topics.ts';
import type { Layer } from './layer.ts';
import type { Run } from './posting.ts';
import { integersIn, openTable, type Table } from './table.ts';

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
export const SUMMARY = ':summary';
export const IDS = ':ids';
export const STANDING = ':standing';
export const CUES = ':cues';
export const cardKey = (number: number) => `:card:${number}`;
export const entryKey = (number: number) => `:entry:${number}`;

export interface Summary extends About, Pick<LayerFile, 'scopes' | 'size' | 'keywords'> {}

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
    postings: (term) => checked(() => integersIn(bytes(term))),
    card: (number) => json(cardKey(number)),
    entry: (number) => json(entryKey(number)),
    ids: () => json(IDS),
    standing: () => json(STANDING),
    cues: () => json(CUES),
  };
}
