import type { Entry } from '../episode/entry.ts';

/** The cost of one reply: the sum of these counts, less the cached input that is among them. */
export function usageEntries(id: unknown, counts: unknown[], cached?: unknown): Entry[] {
  const tokens = counts.reduce<number>((sum, count) => sum + countOf(count), -countOf(cached));
  return tokens > 0 ? [{ kind: 'usage', id: String(id), tokens }] : [];
}

const countOf = (value: unknown) => (typeof value === 'number' ? value : 0);
