/** Dice's coefficient: 1 for equal sets, and 0 for sets that share nothing. */
export function likeness(some: Set<string>, others: Set<string>): number {
  const shared = [...some].filter((item) => others.has(item));
  return (2 * shared.length) / Math.max(some.size + others.size, 1);
}
