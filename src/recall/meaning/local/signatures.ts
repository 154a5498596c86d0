import type { Vector } from '../vectors.ts';

// A signature is the signs of a vector's numbers, 32 to an integer. Vectors that are alike differ
// in few signs, and counting those is far quicker than multiplying.

export function signatureOf(vector: Vector): Int32Array {
  const signature = new Int32Array(Math.ceil(vector.length / 32));
  for (let at = 0; at < vector.length; at++) {
    if ((vector[at] ?? 0) > 0) signature[at >> 5] = (signature[at >> 5] ?? 0) | (1 << (at % 32));
  }
  return signature;
}

/** Unrelated vectors differ in half of their signs. */
const MOST_DIFFERING_OF_32 = 14;
/** What chance may add to the count before the end is reached. */
const LEEWAY = 4;

/** The places, in a list of signatures, of the few that are most like this one. */
export function nearestSignatures(wanted: Int32Array, all: Int32Array, count: number): number[] {
  const near: { place: number; differing: number }[] = [];
  const size = wanted.length;
  for (let start = 0; start < all.length; start += size) {
    let differing = 0;
    let at = 0;
    // Most are given up after an integer or two.
    for (; at < size && differing <= at * MOST_DIFFERING_OF_32 + LEEWAY; at++) {
      differing += onesIn((wanted[at] ?? 0) ^ (all[start + at] ?? 0));
    }
    if (at === size) near.push({ place: start / size, differing });
  }
  near.sort((a, b) => a.differing - b.differing);
  return near.slice(0, count).map(({ place }) => place);
}

/** Counts in each two bits, then four, then eight, and adds the bytes. */
function onesIn(bits: number): number {
  const inTwos = bits - ((bits >>> 1) & 0x55555555);
  const inFours = (inTwos & 0x33333333) + ((inTwos >>> 2) & 0x33333333);
  return Math.imul((inFours + (inFours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
