import { clustersOf } from '../../text/clusters.ts';
import { groupBy, slicesOf, unique } from '../../text/tally.ts';
import { shuffled } from './shuffle.ts';
import { ALIKE, neighboursAmong } from './similar.ts';
import type { Group, Task } from './types.ts';

/** One task to learn from, and one to use that on. */
const SMALLEST_GROUP = 2;
const FEWEST_HELD_OUT_LABELS = 5;

export interface Split {
  training: Task[];
  heldOut: Task[];
}

/**
 * Holds out about this share of the tasks. Near copies stay on one side. So do the tasks of a
 * label, where there are enough labels to spare some.
 */
export function splitTasks(tasks: Task[], options: { heldOut: number; seed: number }): Split {
  const labels = unique(tasks.flatMap(({ label }) => label ?? []));
  const sparesLabels = labels.length * options.heldOut >= FEWEST_HELD_OUT_LABELS;
  const clusters = clustersOf(tasks, ({ original, label }) => [
    `original ${original}`,
    ...(sparesLabels && label !== undefined ? [`label ${label}`] : []),
  ]);

  const split: Split = { training: [], heldOut: [] };
  for (const cluster of shuffled(clusters, options.seed, idOfFirst)) {
    const hasRoom = split.heldOut.length + cluster.length / 2 <= options.heldOut * tasks.length;
    for (const task of cluster) split[hasRoom ? 'heldOut' : 'training'].push(task);
  }
  return split;
}

/**
 * Deals groups of at most `size` tasks, easy first: by label, and without one by similarity.
 * Of near copies it takes one, since repeating the last task is no skill.
 */
export function groupsOf(tasks: Task[], { size, seed }: { size: number; seed: number }): Group[] {
  const copies = groupBy(
    shuffled(tasks, seed, ({ id }) => id),
    ({ original }) => original,
  );
  const distinct = [...copies.values()].flatMap(([first]) => first ?? []);
  const groups = [...groupBy(distinct, ({ label }) => label)].flatMap(([label, members]) =>
    label === undefined ? chainsOf(members, size) : slicesOf(members, size),
  );
  const usable = groups.filter((group) => group.length >= SMALLEST_GROUP);
  return shuffled(usable.map(easyFirst), seed + 1, idOfFirst);
}

/** Each link is the free task that is most similar to the one before, without being alike. */
function chainsOf(tasks: Task[], size: number): Group[] {
  const neighboursOf = neighboursAmong(tasks);
  const free = new Set(tasks);
  const after = (last: Task) =>
    neighboursOf(last).find(({ task, similarity }) => similarity <= ALIKE && free.has(task))?.task;

  const chains: Group[] = [];
  for (const first of free) {
    const chain: Group = [];
    let link: Task | undefined = first;
    while (link && chain.length < size) {
      chain.push(link);
      free.delete(link);
      link = after(link);
    }
    chains.push(chain);
  }
  return chains;
}

const easyFirst = (group: Group) => group.toSorted((a, b) => a.difficulty - b.difficulty);
const idOfFirst = ([first]: Task[]) => first?.id ?? '';
