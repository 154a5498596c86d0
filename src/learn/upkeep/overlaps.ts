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

/** All that is compared of a text: the hashes of its word pairs, in rising order. */
export type Shingles = Int32Array;

/**
 * Pairs of texts that overlap by more than 70%, the closest first, with no item in two pairs.
 * Only texts whose MinHash signatures agree in a band are compared.
 */
export function overlapsAmong<Item>(
  texts: ReadonlyMap<Item, Shingles>,
  mayPair: (earlier: Item, later: Item) => boolean,
): Overlap<Item>[] {
  const bands = new Map<number, [Item, Shingles][]>();
  const found: Overlap<Item>[] = [];
  for (const text of texts) {
    const [item, shingles] = text;
    const keys = shingles.length > 0 ? bandKeys(shingles) : [];
    for (const [other, theirs] of new Set(keys.flatMap((key) => bands.get(key) ?? []))) {
      const share = mayPair(other, item) ? shareOf(shingles, theirs) : 0;
      if (share > LEAST_OVERLAP) found.push({ pair: [other, item], share });
    }
    for (const key of keys) {
      const earlier = bands.get(key) ?? [];
      bands.set(key, [text, ...earlier].slice(0, MOST_IN_A_BAND));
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
export function shinglesOf(text: string): Shingles {
  const hashes = terms(text).map(hashOf);
  const pairs = hashes.map((hash, at) => mix(mix(hashes[at - 1] ?? 0) + hash) >>> 2);
  return new Int32Array(pairs).sort().filter((pair, at, all) => pair !== all[at - 1]);
}

function shareOf(ours: Shingles, theirs: Shingles): number {
  let [shared, at] = [0, 0];
  for (const shingle of ours) {
    while ((theirs[at] ?? shingle) < shingle) at++;
    if (theirs[at] === shingle) shared++;
  }
  return shared / (ours.length + theirs.length - shared);
}

function bandKeys(shingles: Shingles): number[] {
  return Array.from({ length: BANDS }, (_, band) => {
    let key = band;
    for (let row = band * ROWS; row < (band + 1) * ROWS; row++) {
      key = mix(key + leastHash(shingles, Math.imul(row, 0x9e3779b9)));
    }
    return key;
  });
}

function leastHash(shingles: Shingles, salt: number): number {
  let least = 2 ** 31 - 1;
  for (let at = 0; at < shingles.length; at++) {
    least = Math.min(least, mix(((shingles[at] ?? 0) + salt) | 0));
  }
  return least;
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
