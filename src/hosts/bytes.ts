import { fstatSync, readSync } from 'node:fs';
import { messageOf } from '../text/error.ts';

/** The content of a history file, to be read at any offset. */
export interface Bytes {
  size: number;
  /** Fills the buffer as far as it can, and returns how far that was. */
  readInto(buffer: Buffer, offset: number): number;
}

export const MAX_RECORD_BYTES = 64 * 2 ** 20;
const MAX_UNPACKED_BYTES = 512 * 2 ** 20;
const PACKED_CHUNK_BYTES = 2 ** 16;

export function bytesOf(file: number): Bytes {
  return {
    size: fstatSync(file).size,
    readInto: (buffer, offset) => readSync(file, buffer, 0, buffer.length, offset),
  };
}

/** The bytes between two offsets, unless they are more than a record may have. */
export function bytesAt(file: Bytes, start: number, end: number): Buffer | undefined {
  if (end - start > MAX_RECORD_BYTES) return undefined;
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.subarray(0, file.readInto(bytes, start));
}

/** What a Zstandard file holds. It stays in memory, since it is not yet redacted. */
export async function unpack(file: Bytes): Promise<Bytes> {
  const { Decompress } = await import('fzstd');
  const chunks: Uint8Array[] = [];
  let size = 0;
  const decoder = new Decompress((chunk) => {
    size += chunk.length;
    if (size > MAX_UNPACKED_BYTES) throw new Error(`over ${MAX_UNPACKED_BYTES / 2 ** 20} MB`);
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
  const content = Buffer.concat(chunks);
  return { size, readInto: (buffer, offset) => content.subarray(offset).copy(buffer) };
}
