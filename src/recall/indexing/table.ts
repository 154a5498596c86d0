import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { sum } from '../../text/tally.ts';

// A file of keys and values that is read by offset. All numbers are 32 bits, little-endian.
//   head     FORMAT, the file's length, the number of buckets
//   offsets  where each bucket starts, and where the last one ends
//   buckets  for each key that hashes there: its length, its value's length, the key, the value
// Keys and values are padded to whole numbers, so that a list of numbers is used where it lies.

const FORMAT = 0x57_4e_54_04;
const HEAD = 12;

export interface Table {
  get(key: string): Buffer | undefined;
  close(): void;
}

/** Bytes, or a list of integers. */
type Value = Uint8Array | number[];
export type Values = ReadonlyMap<string, Value>;

/** A view of a table's value, and no copy. */
export const integersIn = ({ buffer, byteOffset, length }: Uint8Array) =>
  new Int32Array(buffer, byteOffset, length / 4);

const padded = (length: number) => length + (-length & 3);
const lengthOf = (value: Value) => (Array.isArray(value) ? 4 * value.length : value.length);

/** No key may be in two of the parts. */
export function encodeTable(...parts: Values[]): Buffer {
  const buckets = 1 + sum(parts, ({ size }) => size);
  const offsets = offsetsOf(parts, buckets);
  const file = Buffer.alloc(offsets[buckets] ?? 0);
  const head = [FORMAT, file.length, buckets];
  const numbers = new Uint32Array(file.buffer, file.byteOffset, file.length / 4);
  numbers.set(head);
  numbers.set(offsets, head.length);
  for (const values of parts) {
    for (const [key, value] of values) {
      const bucket = hash(key) % buckets;
      const at = offsets[bucket] ?? 0;
      const keyLength = file.write(key, at + 8, Buffer.byteLength(key));
      const start = at + 8 + padded(keyLength);
      file.writeUInt32LE(keyLength, at);
      file.writeUInt32LE(lengthOf(value), at + 4);
      if (Array.isArray(value)) numbers.set(value, start / 4);
      else file.set(value, start);
      offsets[bucket] = start + padded(lengthOf(value));
    }
  }
  return file;
}

function offsetsOf(parts: Values[], buckets: number): Float64Array {
  const lengths = new Float64Array(buckets + 1);
  for (const values of parts) {
    for (const [key, value] of values) {
      const bucket = hash(key) % buckets;
      const length = 8 + padded(Buffer.byteLength(key)) + padded(lengthOf(value));
      lengths[bucket] = (lengths[bucket] ?? 0) + length;
    }
  }
  let end = HEAD + 4 * lengths.length;
  return lengths.map((length) => {
    end += length;
    return end - length;
  });
}

export function openTable(path: string): Table {
  const file = openSync(path, 'r');
  const { size } = fstatSync(file);
  const read = (start: number, end: number) => {
    if (start > end || end > size) throw new Error(`${path} points outside itself`);
    const bytes = Buffer.allocUnsafe(end - start);
    readSync(file, bytes, 0, bytes.length, start);
    return bytes;
  };
  const buckets = bucketsIn(read(0, Math.min(HEAD, size)), size);
  if (!buckets) {
    closeSync(file);
    throw new Error(`${path} is cut short or of another format`);
  }
  const known = new Map<string, Buffer>();
  return {
    get(key) {
      if (known.has(key)) return known.get(key);
      const at = HEAD + 4 * (hash(key) % buckets);
      const offsets = read(at, at + 8);
      const bucket = read(offsets.readUInt32LE(0), offsets.readUInt32LE(4));
      const value = valueIn(bucket, 0, bucket.length, key);
      if (value) known.set(key, value);
      return value;
    },
    close: () => closeSync(file),
  };
}

/** A table that lies in memory. */
export function tableIn(file: Buffer): Pick<Table, 'get'> {
  const buckets = bucketsIn(file, file.length);
  if (!buckets) throw new Error('The table is cut short or of another format');
  return {
    get(key) {
      const at = HEAD + 4 * (hash(key) % buckets);
      return valueIn(file, file.readUInt32LE(at), file.readUInt32LE(at + 4), key);
    },
  };
}

/** Nothing, unless this is the head of a whole table of that size. */
function bucketsIn(head: Buffer, size: number): number | undefined {
  const isSound = size >= HEAD && head.readUInt32LE(0) === FORMAT && head.readUInt32LE(4) === size;
  return isSound ? head.readUInt32LE(8) : undefined;
}

function valueIn(bytes: Buffer, from: number, to: number, key: string): Buffer | undefined {
  for (let at = from; at < to; ) {
    const keyEnd = at + 8 + bytes.readUInt32LE(at);
    const start = padded(keyEnd);
    const end = start + bytes.readUInt32LE(at + 4);
    if (spells(bytes, at + 8, keyEnd, key)) return bytes.subarray(start, end);
    at = padded(end);
  }
  return undefined;
}

/** Most keys are ASCII, which spares decoding them. */
function spells(bytes: Buffer, from: number, to: number, key: string): boolean {
  for (let at = 0; at < key.length; at++) {
    const code = key.charCodeAt(at);
    if (code >= 0x80) return bytes.toString('utf8', from, to) === key;
    if (bytes[from + at] !== code) return false;
  }
  return to - from === key.length;
}

/** FNV-1a. */
export function hash(key: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) value = Math.imul(value ^ key.charCodeAt(at), 0x01000193);
  return value >>> 0;
}
