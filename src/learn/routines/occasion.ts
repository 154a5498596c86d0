import { foldersOf } from '../actions/places.ts';
import type { Trace } from '../actions/trace.ts';
import { maxBy, share, tally } from '../tally.ts';

const MOSTLY = 0.7;
const RARELY = 0.35;

const areasOf = ({ code }: Trace) =>
  new Set(
    code.flatMap((path) => [
      ...foldersOf(path),
      ...(/\.\w+$/.exec(path) ?? []).map((it) => `*${it}`),
    ]),
  );

/** The folder or kind of file whose edits set `runs` apart from the other changes to code. */
export function areaBehind(runs: readonly Trace[], traces: readonly Trace[]): string | undefined {
  const taken = new Set(runs);
  const others = traces.filter((trace) => trace.code.length && !taken.has(trace)).map(areasOf);
  if (others.length < runs.length / 2) return undefined;
  const telling = tally(runs.flatMap((run) => [...areasOf(run)])).filter(
    ([area, times]) =>
      times >= MOSTLY * runs.length && share(others, (it) => it.has(area)) <= RARELY,
  );
  return maxBy(
    telling,
    ([area, times]) => times + (area.endsWith('/') ? 1 - 1 / area.length : 0),
  )?.[0];
}
