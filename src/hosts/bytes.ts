import { isUtf8 } from 'node:buffer';
import { fstatSync, readSync } from 'node:fs';
import { messageOf } from '../text/error.ts';
import { NOT_UTF8 } from '../text/file.ts';
import { inMegabytes, LIMITS } from '../text/limits.ts';
import { parseOrUndefined } from './json.ts';

/** The content of a history file, to be read at any offset. */
export interface Bytes {
  size: number;
  /** Fills the buffer as far as it can, and returns how far that was. */
  readInto(buffer: Buffer, offset: number): number;
}

export const TOO_LONG = `longer than the limit of ${inMegabytes(LIMITS.record)} for one record`;
const PACKED_CHUNK_BYTES = 2 ** 16;

export function bytesOf(file: number): Bytes {
  return {
    size: fstatSync(file).size,
    readInto: (buffer, offset) => readSync(file, buffer, 0, buffer.length, offset),
  };
}

export function bytesIn(content: Buffer): Bytes {
  return {
    size: content.length,
    readInto: (buffer, offset) => content.subarray(offset).copy(buffer),
  };
}

/** The bytes between two offsets, unless they are more than a record may have. */
export function bytesAt(file: Bytes, start: number, end: number): Buffer | undefined {
  if (end - start > LIMITS.record) return undefined;
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.subarray(0, file.readInto(bytes, start));
}

/** Null for a blank, and undefined for what is not JSON in UTF-8. */
export function recordIn(bytes: Buffer): unknown {
  // `trim` also takes off a byte order mark.
  return isUtf8(bytes) ? parseOrUndefined(bytes.toString().trim() || 'null') : undefined;
}

/** Why `recordIn` gave nothing, or why there were no bytes to give it. */
export function whyNoRecord(bytes: Buffer | undefined): string {
  if (!bytes) return TOO_LONG;
  return isUtf8(bytes) ? 'not valid JSON' : NOT_UTF8;
}

/** What a Zstandard file holds. It stays in memory, since it is not yet redacted. */
export async function unpack(file: Bytes): Promise<Bytes> {
  const { Decompress } = await import('fzstd');
  const chunks: Uint8Array[] = [];
  let size = 0;
  const decoder = new Decompress((chunk) => {
    size += chunk.length;
    if (size > LIMITS.unpackedHistory) {
      throw new Error(`it holds over ${inMegabytes(LIMITS.unpackedHistory)}`);
    }
    chunks.push(chunk);
  });
  try {
    for (let start = 0; start < file.size; start += PACKED_CHUNK_BYTES) {
      const end = start + PACKED_CHUNK_BYTES;
      decoder.push(bytesAt(file, start, end) ?? Buffer.of(), end >= file.size);
    }
  } catch (cause) {
    throw new Error(`the file cannot be unpacked: ${messageOf(cause)}`, { cause });
  }
  return bytesIn(Buffer.concat(chunks));
}
