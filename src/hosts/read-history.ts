import { closeSync, fstatSync, openSync } from 'node:fs';
import type { Episode } from '../episode/episode.ts';
import { type Cursor, readCursor, writeCursor } from './file-cursor.ts';
import { parseOrUndefined } from './json.ts';
import { bytesAt, type Line, linesOf, MAX_RECORD_BYTES } from './lines.ts';
import { type Problem, problemOf } from './problem.ts';
import { Reading } from './reading.ts';

export type { Problem };

export interface Batch {
  episodes: Episode[];
  /** Store it with the episodes, and pass it in next time to read only what is new. */
  cursor: string;
  problems: Problem[];
}

const BATCH_BYTES = 4 * 2 ** 20;
const TOO_LONG = `longer than the limit of ${MAX_RECORD_BYTES / 2 ** 20} MB for one record`;

/**
 * The episodes of a history file of any known format, in one batch or more. It never throws.
 * The last episode may be unfinished, so it comes again, with the same id, after the cursor.
 */
export async function* readHistory(path: string, cursor?: string): AsyncGenerator<Batch> {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    yield* readFile(file, path, readCursor(file, cursor));
  } catch (error) {
    yield { episodes: [], cursor: cursor ?? '{}', problems: [problemOf(path, error)] };
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

async function* readFile(file: number, path: string, from: Cursor): AsyncGenerator<Batch> {
  const { size } = fstatSync(file);
  const reading = await Reading.resume(path, from);
  let seen = from.seen;
  let batchEnd = from.offset + BATCH_BYTES;
  let number = from.line - 1;
  let isFirst = from.offset === 0;
  const batch = () => ({
    ...reading.take(),
    cursor: writeCursor(file, { ...reading.checkpoint, seen }),
  });

  for (const line of linesOf(file, from.offset, size)) {
    number++;
    let record = recordOn(line, reading);
    if (record === undefined && isFirst) {
      if (bytesAt(file, 0, 1000)?.includes(0)) throw new Error(binaryCause(path));
      if (size > MAX_RECORD_BYTES && opensDocument(line)) {
        throw new Error(`the file is ${TOO_LONG}`);
      }
      record = documentIn(file, size);
      if (record !== undefined) {
        if (await reading.recognize(record)) reading.add(record, 0, 1);
        break;
      }
    }
    if (record === undefined) {
      if (line.end > from.seen) reading.report(number, causeOf(line));
    } else if (record !== null && (reading.isRecognized || (await reading.recognize(record)))) {
      reading.add(record, line.start, number);
    }
    isFirst &&= record === null;
    if (line.isWhole) seen = Math.max(seen, line.end);
    if (line.end > batchEnd && reading.isRecognized) {
      batchEnd = line.end + BATCH_BYTES;
      yield batch();
    }
  }
  if (!reading.isRecognized) throw new Error(isFirst ? 'the file is empty' : reading.whyUnknown());
  reading.end();
  yield batch();
}

/** Null for a line with nothing to read on it, and undefined for one that cannot be read. */
function recordOn({ bytes, isWhole }: Line, reading: Reading): unknown {
  if (!bytes) return undefined;
  const skimmed = isWhole ? reading.skim(bytes) : undefined;
  return skimmed === undefined ? parseBytes(bytes) : skimmed;
}

/** A whole file as one record, as when it is pretty-printed. */
function documentIn(file: number, size: number): unknown {
  const bytes = bytesAt(file, 0, size);
  return bytes && parseBytes(bytes);
}

function opensDocument({ bytes }: Line): boolean {
  return /^\s*[[{]\s*$/.test(bytes?.toString('utf8', 0, 100) ?? '');
}

function parseBytes(bytes: Buffer): unknown {
  // `trim` also takes off a byte order mark.
  return parseOrUndefined(bytes.toString().trim() || 'null');
}

function causeOf({ bytes, isWhole }: Line): string {
  if (!bytes) return `the line is ${TOO_LONG}`;
  return isWhole ? 'the line is not valid JSON' : 'the last line is cut off';
}

function binaryCause(path: string): string {
  if (/\.(?:zst|gz)$/i.test(path)) return 'the file is compressed; unpack it first';
  return 'the file is binary, or text that is not UTF-8';
}
