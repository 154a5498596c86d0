export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  return groupByEach(items, (item) => [keyOf(item)]);
}

/** Files each item under every one of its keys. */
export function groupByEach<T, K>(
  items: Iterable<T>,
  keysOf: (item: T) => Iterable<K>,
): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}

export function countsOf<T>(values: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Each distinct value with its count, the most common first. */
export function tally<T>(values: Iterable<T>): [value: T, count: number][] {
  return [...countsOf(values)].sort((a, b) => b[1] - a[1]);
}

export function mostCommon<T>(values: Iterable<T>): T | undefined {
  return tally(values)[0]?.[0];
}

/** The value that at least `least` of the values equal. */
export function prevailing<T>(values: readonly T[], least: number): T | undefined {
  const [value, count = 0] = tally(values)[0] ?? [];
  return count >= least * values.length ? value : undefined;
}

export function count<T>(items: Iterable<T>, holds: (item: T) => unknown): number {
  let total = 0;
  for (const item of items) if (holds(item)) total++;
  return total;
}

/** The share of items for which `holds` is true; 0 when there are none. */
export function share<T>(items: readonly T[], holds: (item: T) => unknown): number {
  return items.length ? count(items, holds) / items.length : 0;
}

export function sum<T>(items: Iterable<T>, valueFor: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += valueFor(item);
  return total;
}

export const meanOf = (values: readonly number[]) => sum(values, Number) / values.length;

/** The first item with the highest score. */
export function maxBy<T>(items: Iterable<T>, scoreOf: (item: T) => number): T | undefined {
  let best: T | undefined;
  let bestScore = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (score > bestScore) [best, bestScore] = [item, score];
  }
  return best;
}

export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

/** Like `flat`, which is many times slower. */
export function flattened<T>(lists: readonly T[][]): T[] {
  const items: T[] = [];
  for (const list of lists) for (const item of list) items.push(item);
  return items;
}

/** Shared members as a share of all members. */
export function overlap<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): number {
  const shared = count(a, (member) => b.has(member));
  return shared && shared / (a.size + b.size - shared);
}

/** Each item joined to the next. */
export const neighbourPairs = (items: readonly string[]) =>
  items.slice(1).map((item, before) => `${items[before]} ${item}`);

/** Dice's coefficient: 1 for equal sets, and 0 for sets that share nothing. */
export function likeness<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): number {
  return (2 * count(a, (member) => b.has(member))) / Math.max(a.size + b.size, 1);
}

/** The logarithm of the number of ways to choose `k` of `n`. */
export function logChoose(n: number, k: number): number {
  let total = 0;
  for (let i = 1; i <= k; i++) total += Math.log((n - k + i) / i);
  return total;
}

/** The items in order, at most `size` at a time. */
export function slicesOf<T>(items: readonly T[], size: number): T[][] {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, at) => items.slice(at * size, (at + 1) * size));
}
