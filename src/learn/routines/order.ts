import { count, maxBy, sum, tally } from '../../text/tally.ts';
import type { Trace } from '../actions/trace.ts';
import { follows, type Pattern, stepsOf } from './pattern.ts';

const MOST_COMPARED = 30;
const LONGEST_COMPARED = 40;
const CLOSE_FIT = 0.8;

/** A pattern with its steps in order. */
export interface Sequence extends Pattern {
  order: string[];
}

/**
 * Shell work is full of retries, so there each step comes once. Calls of other tools follow the
 * most typical run, in which a step may come back.
 */
export function sequenceOf(pattern: Pattern, runs: readonly Trace[]): Sequence {
  const typical = pattern.isToolWork ? typicalRun(pattern, runs) : undefined;
  if (typical) return { ...pattern, order: typical };
  const steps = stepsOf(pattern);
  const rank = new Map(steps.map((a) => [a, count(steps, (b) => follows(a, b, runs))]));
  return { ...pattern, order: steps.sort((a, b) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0)) };
}

/** Where tools are all there is, the core counts only if the calls around it fit as well. */
export function wasFollowed(sequence: Sequence, trace: Trace): boolean {
  const { core, equivalents, order, role, isToolWork } = sequence;
  if (isToolWork) return trace.keys.has(core) && orderFit(order, pathOf(trace)) >= CLOSE_FIT;
  // Whoever asks for the tests has had their wish, also if no build came with them.
  return (role === 'check' ? order : [core, ...equivalents]).some((key) => trace.keys.has(key));
}

/** A trace's actions, with each run of the same one as one. */
function pathOf({ moves }: Trace, isStep = (_key: string) => true): string[] {
  return moves
    .map((move) => move.key)
    .filter(isStep)
    .filter((key, i, keys) => key !== keys[i - 1])
    .slice(0, LONGEST_COMPARED);
}

/** The run that the most others follow closely, among those with every required step. */
function typicalRun(pattern: Pattern, runs: readonly Trace[]): string[] | undefined {
  const steps = new Set(stepsOf(pattern));
  const paths = runs.map((run) => pathOf(run, (key) => steps.has(key)).join('\n'));
  const common = tally(paths)
    .slice(0, MOST_COMPARED)
    .map(([path, times]) => ({ keys: path.split('\n'), times }));
  const complete = common.filter(({ keys }) => pattern.required.every((key) => keys.includes(key)));
  const agreement = (keys: string[]) =>
    sum(common, (it) => {
      const fit = orderFit(keys, it.keys);
      return it.times * (fit + Number(fit >= CLOSE_FIT));
    });
  return maxBy(complete, ({ keys }) => agreement(keys))?.keys;
}

/** The longest common subsequence, as a share of both lengths. */
function orderFit(a: string[], b: string[]): number {
  let above = new Array<number>(b.length + 1).fill(0);
  for (const key of a) {
    const row = [0];
    for (const [i, other] of b.entries()) {
      row.push(key === other ? (above[i] ?? 0) + 1 : Math.max(row[i] ?? 0, above[i + 1] ?? 0));
    }
    above = row;
  }
  return (2 * (above[b.length] ?? 0)) / (a.length + b.length);
}
