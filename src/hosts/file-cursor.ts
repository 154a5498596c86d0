import { contentId } from '../text/hash.ts';
import { type Bytes, bytesAt } from './bytes.ts';
import type { Memory } from './format.ts';
import { objectOf, parseOrUndefined } from './json.ts';

export interface LinePlace {
  offset: number;
  line: number;
  /** How many of the lines before it hold nothing to read. */
  blanks: number;
}

export const FIRST_LINE: LinePlace = { offset: 0, line: 1, blanks: 0 };

/** The line on which an episode began, and all that it takes to read on from there. */
export interface Checkpoint extends LinePlace {
  position: number;
  memory: Memory;
  host?: string | undefined;
}

export interface Cursor extends Checkpoint {
  /** The end of the last whole line that was read. Problems before it have been reported. */
  seen: number;
}

const SAMPLE_BYTES = 2048;

export function writeCursor(file: Bytes, cursor: Cursor): string {
  return JSON.stringify({ cursor, check: fingerprint(file, cursor) });
}

/** Where to go on, which is the start for a file that has since been replaced or cut short. */
export function readCursor(file: Bytes, text: string | undefined): Cursor {
  const saved = objectOf(parseOrUndefined(text ?? '{}'));
  const cursor = saved.cursor as Cursor | undefined;
  if (cursor && saved.check === fingerprint(file, cursor)) return cursor;
  return { ...FIRST_LINE, position: 0, memory: {}, seen: 0 };
}

function fingerprint(file: Bytes, { offset, seen }: Cursor): string {
  const ends = [Math.min(SAMPLE_BYTES, seen), offset, seen];
  const samples = ends.map((end) => bytesAt(file, Math.max(0, end - SAMPLE_BYTES), end));
  return contentId(...samples.map((bytes) => bytes?.toString('base64') ?? ''));
}
