import { createReadStream } from 'node:fs';
import { inMegabytes, LIMITS } from '../../text/limits.ts';
import { recordIn, whyNoRecord } from '../bytes.ts';
import { FIRST_LINE } from '../file-cursor.ts';
import type { Batch } from '../format.ts';
import { Reading } from '../reading.ts';
import { listItems } from './list-items.ts';
import { CONVERSATIONS_FILE } from './recognize.ts';

const CHUNK_BYTES = 2 ** 20;
const BATCH_CONVERSATIONS = 200;

/** A new export repeats the old one in a new order, so it has no cursor and is read whole. */
export async function* readExport(path: string, isZip: boolean): AsyncGenerator<Batch> {
  const reading = await Reading.resume(path, { ...FIRST_LINE, position: 0, memory: {} });
  const batch = () => ({ ...reading.take(), cursor: '{}' });
  const lists = isZip ? listsInZip(path) : [createReadStream(path, { highWaterMark: CHUNK_BYTES })];
  let number = 0;
  try {
    for await (const list of lists) {
      for await (const bytes of listItems(list)) {
        await add(reading, bytes, ++number);
        if (number % BATCH_CONVERSATIONS === 0) yield batch();
      }
    }
    if (number > 0 && !reading.isRecognized) throw new Error(reading.whyUnknown());
  } catch (error) {
    yield batch();
    throw error;
  }
  reading.end();
  yield batch();
}

async function add(reading: Reading, bytes: Buffer | undefined, number: number): Promise<void> {
  const record = bytes && recordIn(bytes);
  if (record === undefined) {
    reading.report(undefined, `conversation ${number} is ${whyNoRecord(bytes)}`);
  } else if (await reading.recognize(record)) {
    reading.add(record, FIRST_LINE);
  }
}

/** Nothing is unpacked to disk, where it would lie unredacted. */
async function* listsInZip(path: string): AsyncGenerator<AsyncIterable<Buffer>> {
  const { openPromise } = await import('yauzl');
  const zip = await openPromise(path).catch((cause: Error) => {
    throw new Error(`the archive cannot be opened: ${cause.message}`, { cause });
  });
  let isFound = false;
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    if (!CONVERSATIONS_FILE.test(entry.fileName)) continue;
    isFound = true;
    size += entry.uncompressedSize;
    if (size > LIMITS.unpackedChats) {
      throw new Error(
        `the archive holds over ${inMegabytes(LIMITS.unpackedChats)}; unpack it first`,
      );
    }
    yield await zip.openReadStreamPromise(entry);
  }
  if (!isFound) throw new Error('the archive holds no conversations.json; unpack it first');
}
