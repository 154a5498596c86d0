import { groupByEach } from './tally.ts';

/** Items that share a key, also by way of others, are in one cluster. */
export function clustersOf<T>(items: T[], keysOf: (item: T) => string[]): T[][] {
  const unplaced = new Map(items.map((item) => [item, keysOf(item)]));
  const holders = groupByEach(items, (item) => unplaced.get(item) ?? []);
  const clusters: T[][] = [];
  for (const first of unplaced.keys()) {
    const cluster = new Set([first]);
    for (const member of cluster) {
      for (const key of unplaced.get(member) ?? []) {
        for (const holder of holders.get(key) ?? []) cluster.add(holder);
        holders.delete(key);
      }
      unplaced.delete(member);
    }
    clusters.push([...cluster]);
  }
  return clusters;
}
