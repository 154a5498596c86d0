import { closeSync, openSync } from 'node:fs';
import { NOT_UTF8 } from '../text/file.ts';
import { LIMITS } from '../text/limits.ts';
import { type Bytes, bytesAt, bytesOf, recordIn, TOO_LONG, unpack, whyNoRecord } from './bytes.ts';
import { isChatExport, ZIP_START } from './chats/recognize.ts';
import { type Cursor, FIRST_LINE, readCursor, writeCursor } from './file-cursor.ts';
import type { Batch } from './format.ts';
import { type Line, linesOf } from './lines.ts';
import { isPassing, problemOf } from './problem.ts';
import { Reading } from './reading.ts';

const SQLITE_START = 'SQLite format 3\0';
const ZSTANDARD_START = '\x28\xb5\x2f\xfd';
const BATCH_BYTES = 4 * 2 ** 20;

/**
 * The episodes of a history file of any known format, in one batch or more. It never throws.
 * The last episode may be unfinished, so it comes again, with the same id, after the cursor.
 */
export async function* readHistory(path: string, cursor?: string): AsyncGenerator<Batch> {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    yield* readContent(bytesOf(file), path, cursor);
  } catch (error) {
    const failure = isPassing(error) ? 'passing' : 'content';
    yield { episodes: [], cursor: cursor ?? '{}', problems: [problemOf(path, error)], failure };
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

async function* readContent(file: Bytes, path: string, cursor?: string): AsyncGenerator<Batch> {
  const start = bytesAt(file, 0, SQLITE_START.length)?.toString('latin1') ?? '';
  if (start === SQLITE_START) {
    yield* (await import('./read-database.ts')).readDatabase(path, cursor);
  } else if (isChatExport(file, start)) {
    yield* (await import('./chats/read-export.ts')).readExport(path, start.startsWith(ZIP_START));
  } else {
    const text = start.startsWith(ZSTANDARD_START) ? await unpack(file) : file;
    yield* readJson(text, path, readCursor(text, cursor));
  }
}

/** JSON Lines, or else one JSON document if the first line is no record by itself. */
async function* readJson(file: Bytes, path: string, from: Cursor): AsyncGenerator<Batch> {
  const reading = await Reading.resume(path, from);
  let seen = from.seen;
  let batchEnd = from.offset + BATCH_BYTES;
  let number = from.line - 1;
  let blanks = from.blanks;
  let isFirst = from.offset === 0;
  const batch = () => ({
    ...reading.take(),
    cursor: writeCursor(file, { ...reading.checkpoint, seen }),
  });

  for (const line of linesOf(file, from.offset)) {
    if (++number > LIMITS.unknownLines && !reading.isRecognized) break;
    let record = recordOn(line, reading);
    if (record === undefined && isFirst) {
      record = documentIn(file, line, path);
      if (record !== undefined) {
        if (await reading.recognize(record)) reading.add(record, FIRST_LINE);
        isFirst = false;
        break;
      }
    }
    if (record === undefined) {
      if (line.end > from.seen) reading.report(number, causeOf(line));
    } else if (record !== null && (reading.isRecognized || (await reading.recognize(record)))) {
      reading.add(record, { offset: line.start, line: number, blanks });
    }
    if (record === null) blanks++;
    else isFirst = false;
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
  return skimmed === undefined ? recordIn(bytes) : skimmed;
}

/** A whole file as one record, as when it is pretty-printed. Throws if it is no text to read. */
function documentIn(file: Bytes, first: Line, path: string): unknown {
  if (bytesAt(file, 0, 1000)?.includes(0)) throw new Error(binaryCause(path));
  if (file.size > LIMITS.record && opensDocument(first)) throw new Error(`the file is ${TOO_LONG}`);
  const bytes = bytesAt(file, 0, file.size);
  return bytes && recordIn(bytes);
}

function opensDocument({ bytes }: Line): boolean {
  return /^\s*[[{]\s*$/.test(bytes?.toString('utf8', 0, 100) ?? '');
}

function causeOf({ bytes, isWhole }: Line): string {
  return bytes && !isWhole ? 'the last line is cut off' : `the line is ${whyNoRecord(bytes)}`;
}

function binaryCause(path: string): string {
  if (/\.gz$/i.test(path)) return 'the file is compressed; unpack it first';
  return `the file is binary, or ${NOT_UTF8}`;
}
