import type { Entry } from '../episode/entry.ts';

/** What a translator must remember from earlier episodes. Flat, since it is kept in the cursor. */
export type Memory = Record<string, string | number | boolean | undefined>;

/** A host's history, as JSON records: one on each line, or one document. */
export interface HistoryFormat {
  recognizes(record: unknown): boolean;
  translator(memory: Memory, path: string): Translator;
}

export interface Translator {
  /** Throws when the record holds something that it cannot read. */
  translate(record: unknown, line: number): Entry[];
  /** A shortcut: the part of a whole line's record that matters, or null if none does. */
  skim?(line: Buffer): unknown;
}
