import { overlap } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';

export interface Overlap<Item> {
  pair: [Item, Item];
  /** The word pairs that both have, as a share of those that either has. */
  share: number;
}

const LEAST_OVERLAP = 0.7;
/** Two texts that overlap by 70% share a band 99 times in 100, and at 30% once in seven. */
const BANDS = 18;
const ROWS = 4;
/** A text meets no more than this many in each band, which keeps the search linear. */
const MOST_IN_A_BAND = 8;

/**
 * Pairs of texts that overlap by more than 70%, the closest first, with no item in two pairs.
 * Only texts whose MinHash signatures agree in a band are compared.
 */
export function overlapsAmong<Item>(
  items: readonly Item[],
  textOf: (item: Item) => string,
  mayPair: (earlier: Item, later: Item) => boolean,
): Overlap<Item>[] {
  const bands = new Map<string, { item: Item; shingles: Set<number> }[]>();
  const found: Overlap<Item>[] = [];
  for (const item of items) {
    const shingles = shinglesOf(textOf(item));
    const keys = shingles.size > 0 ? bandKeys(shingles) : [];
    for (const other of new Set(keys.flatMap((key) => bands.get(key) ?? []))) {
      const share = mayPair(other.item, item) ? overlap(shingles, other.shingles) : 0;
      if (share > LEAST_OVERLAP) found.push({ pair: [other.item, item], share });
    }
    const entry = { item, shingles };
    for (const key of keys) {
      const earlier = bands.get(key) ?? [];
      bands.set(key, [entry, ...earlier].slice(0, MOST_IN_A_BAND));
    }
  }
  return disjoint(found.sort((a, b) => b.share - a.share));
}

function disjoint<Item>(overlaps: Overlap<Item>[]): Overlap<Item>[] {
  const taken = new Set<Item>();
  return overlaps.filter(({ pair }) => {
    if (pair.some((item) => taken.has(item))) return false;
    for (const item of pair) taken.add(item);
    return true;
  });
}

/** Pairs keep the order, which is all that parts "CSV to JSON" from "JSON to CSV". */
function shinglesOf(text: string): Set<number> {
  const hashes = terms(text).map(hashOf);
  // Small integers, which a set holds without boxing them.
  return new Set(hashes.map((hash, at) => mix(mix(hashes[at - 1] ?? 0) + hash) >>> 2));
}

function bandKeys(shingles: Set<number>): string[] {
  const least = new Uint32Array(BANDS * ROWS).fill(2 ** 32 - 1);
  for (const shingle of shingles) {
    for (let row = 0; row < least.length; row++) {
      least[row] = Math.min(least[row] ?? 0, mix(shingle + Math.imul(row, 0x9e3779b9)) >>> 0);
    }
  }
  const bandAt = (band: number) => least.subarray(band * ROWS, (band + 1) * ROWS);
  return Array.from({ length: BANDS }, (_, band) => `${band} ${bandAt(band).join()}`);
}

/** FNV-1a. */
function hashOf(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x1000193);
  return hash;
}

/** MurmurHash3's last step, which spreads each bit over all. */
function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
