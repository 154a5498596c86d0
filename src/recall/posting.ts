// A posting says that a skill holds a term, and with what weight. It is one small integer, because
// a fresh process reads tens of thousands of them before it has compiled anything.

/** Weights run from 0 to about 10, in this many levels. */
const LEVELS = 256;
const LEVELS_PER_WEIGHT = 25;
const LEVEL_BITS = 8;

export function postingOf(number: number, weight: number): number {
  return number * LEVELS + Math.min(Math.ceil(weight * LEVELS_PER_WEIGHT), LEVELS - 1);
}

/** What a posting of each level earns, as a whole number. */
export function earningsOf(earning: (weight: number) => number): Int32Array {
  return new Int32Array(LEVELS).map((_, level) => Math.ceil(earning(level / LEVELS_PER_WEIGHT)));
}

/** Adds what each posting's level earns to its skill's total. */
export function addUp(
  postings: ArrayLike<number>,
  earns: Int32Array,
  worth: number,
  totals: Int32Array,
) {
  for (let at = 0; at < postings.length; at++) {
    const posting = postings[at] ?? 0;
    const number = posting >> LEVEL_BITS;
    totals[number] = (totals[number] ?? 0) + worth * (earns[posting % LEVELS] ?? 0);
  }
}

/** Gives each posting's skill its new number, and drops those whose new number is -1. */
export function renumbered(postings: ArrayLike<number>, numbers: Int32Array): Int32Array {
  const kept = new Int32Array(postings.length);
  let count = 0;
  for (let at = 0; at < postings.length; at++) {
    const posting = postings[at] ?? 0;
    const number = numbers[posting >> LEVEL_BITS] ?? -1;
    if (number >= 0) kept[count++] = number * LEVELS + (posting % LEVELS);
  }
  return kept.subarray(0, count);
}
