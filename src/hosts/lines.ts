import { readSync } from 'node:fs';

export const MAX_RECORD_BYTES = 64 * 2 ** 20;
const CHUNK_BYTES = 2 ** 20;
const NEWLINE = 10;

export interface Line {
  /** Valid until the next line is asked for. A line past the limit has none. */
  bytes: Buffer | undefined;
  start: number;
  end: number;
  /** False for a last line with no line break, which a host may still be writing. */
  isWhole: boolean;
}

/** The lines of an open file between two offsets, holding no more than one of them at a time. */
export function* linesOf(file: number, from: number, size: number): Generator<Line> {
  const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, size - from));
  let start = from;
  let offset = from;
  while (offset < size) {
    const length = readSync(file, buffer, 0, Math.min(buffer.length, size - offset), offset);
    if (length === 0) break;
    const chunk = buffer.subarray(0, length);
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
      const end = offset + at;
      const bytes = start < offset ? bytesAt(file, start, end) : chunk.subarray(start - offset, at);
      yield { bytes, start, end: end + 1, isWhole: true };
      start = end + 1;
    }
    offset += length;
  }
  if (start < offset) {
    yield { bytes: bytesAt(file, start, offset), start, end: offset, isWhole: false };
  }
}

/** The bytes between two offsets, unless they are more than a record may have. */
export function bytesAt(file: number, start: number, end: number): Buffer | undefined {
  if (end - start > MAX_RECORD_BYTES) return undefined;
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
}
