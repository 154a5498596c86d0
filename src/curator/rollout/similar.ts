import { clustersOf } from '../../text/clusters.ts';
import { groupByEach, overlap } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';
import type { Task } from './types.ts';

/** Requests are related from this similarity on. */
const RELATED = 0.3;
/** Above this, they are near copies. */
export const ALIKE = 0.85;

const MOST_COMPARED = 300;

export interface Neighbour {
  task: Task;
  /** The share of the two requests' terms that both have. */
  similarity: number;
}

/** Finds related tasks, the most similar first. It compares those that share the rarest terms. */
export function neighboursAmong(tasks: Task[]): (task: Task) => Neighbour[] {
  const known = new Map(tasks.map((task) => [task, new Set(terms(task.request))]));
  const termsOf = (task: Task) => known.get(task) ?? new Set<string>();
  const holders = groupByEach(tasks, termsOf);

  return (task) => {
    const lists = [...termsOf(task)].map((term) => holders.get(term) ?? []);
    const others = new Set<Task>();
    for (const list of lists.sort((a, b) => a.length - b.length)) {
      for (const other of list.slice(0, MOST_COMPARED - others.size)) others.add(other);
    }
    others.delete(task);
    return [...others]
      .map((other) => ({ task: other, similarity: overlap(termsOf(task), termsOf(other)) }))
      .filter(({ similarity }) => similarity >= RELATED)
      .sort((a, b) => b.similarity - a.similarity);
  };
}

/** Gives one `original` to tasks that have the same already, or whose requests are alike. */
export function withCopiesJoined(tasks: Task[]): Task[] {
  const neighboursOf = neighboursAmong(tasks);
  const clusters = clustersOf(tasks, (task) => {
    const copies = neighboursOf(task).filter(({ similarity }) => similarity > ALIKE);
    const originals = [task, ...copies.map((copy) => copy.task)].map(({ original }) => original);
    return [`request ${task.request}`, ...originals.map((original) => `original ${original}`)];
  });
  return clusters.flatMap((cluster, at) => cluster.map((it) => ({ ...it, original: String(at) })));
}
