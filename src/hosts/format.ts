import type { Entry } from '../episode/entry.ts';
import type { Episode } from '../episode/episode.ts';
import type { JsonObject } from './json.ts';
import type { Problem } from './problem.ts';

/** What a translator must remember from earlier episodes. Flat, since it is kept in the cursor. */
export type Memory = Record<string, string | number | boolean | undefined>;

/** A host's history, as JSON records: one on each line, or one document. */
export interface HistoryFormat {
  recognizes(record: unknown): boolean;
  translator(memory: Memory, path: string): Translator;
  database?: DatabaseFormat;
}

export interface Translator {
  /** Throws when the record holds what it cannot read. `line` leaves blank lines uncounted. */
  translate(record: unknown, line: number): Entry[];
  /** A shortcut: the part of a whole line's record that matters, or null if none does. */
  skim?(line: Buffer): unknown;
  /** For a file that tells nothing until its last line: its entries. It is read whole each time. */
  finish?(): Entry[];
}

/** A host's history, as a SQLite database. */
export interface DatabaseFormat {
  /** The tables by which it is known. */
  tables: string[];
  /** A row for each session, oldest first: its `id`, and values that change whenever it does. */
  sessions(query: Query): JsonObject[];
  entries(query: Query, id: string): Entry[];
}

export type Query = (sql: string, ...values: unknown[]) => JsonObject[];

export interface Batch {
  episodes: Episode[];
  /** Store it with the episodes, and pass it in next time to read only what is new. */
  cursor: string;
  problems: Problem[];
  /** Why reading stopped short: the file's `content`, or a `passing` cause like a lock. */
  failure?: 'content' | 'passing';
}
