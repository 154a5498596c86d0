import { LIMITS } from '../../text/limits.ts';

const [QUOTE, BACKSLASH, OPEN, CLOSE, END_OF_LIST] = Buffer.from('"\\{}]');

/**
 * The bytes of each object in a JSON list, holding no more than one of them at a time.
 * One past the limit comes as `undefined`. Throws if the list is cut off.
 */
export async function* listItems(chunks: AsyncIterable<Buffer>) {
  const scanner = new Scanner();
  for await (const chunk of chunks) yield* scanner.itemsEndingIn(chunk);
  if (!scanner.isAtEnd) throw new Error('the export is cut off; download it again');
}

/** It only finds where the objects end. `JSON.parse` reads them, and much faster than it could. */
class Scanner {
  #parts: Buffer[] = [];
  #size = 0;
  #depth = 0;
  #isInString = false;
  /** 1 if the last chunk ended in the middle of an escape. */
  #skip = 0;
  isAtEnd = false;

  itemsEndingIn(chunk: Buffer): (Buffer | undefined)[] {
    const items: (Buffer | undefined)[] = [];
    let start = 0;
    let at = this.#skip;
    for (; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === QUOTE) this.#isInString = !this.#isInString;
      else if (byte === BACKSLASH) at++;
      else if (this.#isInString) continue;
      else if (byte === OPEN && this.#depth++ === 0) start = at;
      else if (byte === CLOSE && --this.#depth === 0) {
        items.push(this.#finish(chunk.subarray(start, at + 1)));
      } else if (byte === END_OF_LIST) this.isAtEnd = this.#depth === 0;
    }
    this.#skip = at - chunk.length;
    if (this.#depth > 0) this.#keep(chunk.subarray(start));
    return items;
  }

  #keep(part: Buffer): void {
    this.#size += part.length;
    if (this.#size <= LIMITS.record) this.#parts.push(part);
  }

  #finish(last: Buffer): Buffer | undefined {
    this.#keep(last);
    const item = this.#size <= LIMITS.record ? Buffer.concat(this.#parts) : undefined;
    this.#parts = [];
    this.#size = 0;
    return item;
  }
}
