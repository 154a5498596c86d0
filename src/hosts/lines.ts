import { type Bytes, bytesAt } from './bytes.ts';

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

/** The lines of a file from an offset on, holding no more than one of them at a time. */
export function* linesOf(file: Bytes, from: number): Generator<Line> {
  const { size } = file;
  const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, size - from));
  let start = from;
  let offset = from;
  while (offset < size) {
    const length = file.readInto(buffer.subarray(0, size - offset), offset);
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
