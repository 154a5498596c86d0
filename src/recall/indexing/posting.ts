// A posting says that a skill holds a term, and with what weight. It is one small integer, because
// a fresh process reads tens of thousands of them before it has compiled anything.

/** Weights run from 0 to about 10, in this many levels. */
const LEVELS = 256;
const LEVELS_PER_WEIGHT = 25;
const LEVEL_BITS = 8;

function postingOf(number: number, weight: number): number {
  return number * LEVELS + Math.min(Math.ceil(weight * LEVELS_PER_WEIGHT), LEVELS - 1);
}

/** A part of one layer's postings for a term. `shift` is added to its skills' numbers. */
export interface Stretch {
  list: ArrayLike<number>;
  from: number;
  to: number;
  shift: number;
}

/** One posting for each skill that holds a term. They stay where they lie in their layers. */
export type Postings = Stretch[];

export function holdersIn(postings: Postings): number {
  let holders = 0;
  for (const { from, to } of postings) holders += to - from;
  return holders;
}

/** What each of a skill's terms weighs. */
export type Weights = Map<string, number>;

/** Add skills in the order of their numbers. */
export function addPostings(byTerm: Map<string, number[]>, number: number, weights: Weights): void {
  for (const [term, weight] of weights) {
    const postings = byTerm.get(term);
    if (postings) postings.push(postingOf(number, weight));
    else byTerm.set(term, [postingOf(number, weight)]);
  }
}

/** What a posting of each level earns, as a whole number. */
export function earningsOf(earning: (weight: number) => number): Int32Array {
  return new Int32Array(LEVELS).map((_, level) => Math.ceil(earning(level / LEVELS_PER_WEIGHT)));
}

/** Adds what each posting's level earns to its skill's total. */
export function addUp(postings: Postings, earns: Int32Array, worth: number, totals: Int32Array) {
  for (const { list, from, to, shift } of postings) {
    for (let at = from; at < to; at++) {
      const posting = list[at] ?? 0;
      const number = (posting >> LEVEL_BITS) + shift;
      totals[number] = (totals[number] ?? 0) + worth * (earns[posting & (LEVELS - 1)] ?? 0);
    }
  }
}

/** The skills numbered from `start` up to, but without, `end`. */
export interface Run {
  start: number;
  end: number;
}

/** The postings of the skills in these runs, which must be in order. */
export function stretchesOf(list: Int32Array, runs: Run[], shift: number): Postings {
  const stretches: Postings = [];
  let to = 0;
  for (const { start, end } of runs) {
    if (to === list.length) break;
    if ((list[to] ?? 0) >= end * LEVELS) continue;
    const from = placeOf(list, start, to);
    to = placeOf(list, end, from);
    stretches.push({ list, from, to, shift });
  }
  return stretches;
}

/** Postings are in the order of their skills, so this skill's place is found by halving. */
function placeOf(postings: Int32Array, number: number, from: number): number {
  let low = from;
  // No skill has two, so it is no further on than its number is from the one at `from`.
  let high = Math.min(postings.length, from + number - ((postings[from] ?? 0) >> LEVEL_BITS));
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((postings[middle] ?? 0) < number * LEVELS) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function forEachPosting(
  postings: Postings,
  visit: (weight: number, number: number) => void,
): void {
  for (const { list, from, to, shift } of postings) {
    for (let at = from; at < to; at++) {
      const posting = list[at] ?? 0;
      visit((posting % LEVELS) / LEVELS_PER_WEIGHT, (posting >> LEVEL_BITS) + shift);
    }
  }
}
