import { maxBy, mostCommon, share, tally, unique } from '../../text/tally.ts';
import { PROSE_FILE } from '../actions/conventions.ts';
import { foldersOf } from '../actions/places.ts';
import type { Trace } from '../actions/trace.ts';

const MOSTLY = 0.7;
const RARELY = 0.35;

/** The area of all prose files, whatever their extension. */
export const DOCUMENTATION = 'documentation';

/** An area as the patterns of a trigger. */
export function filesIn(area: string | undefined): string[] | undefined {
  if (area === DOCUMENTATION) return ['*.md', '*.mdx', '*.rst', '*.adoc'];
  return area ? [area] : undefined;
}

function kindOf(path: string): string[] {
  if (PROSE_FILE.test(path)) return [DOCUMENTATION];
  return /\.\w+$/.exec(path)?.map((extension) => `*${extension}`) ?? [];
}

/** The kind of file that these runs edit most, like `*.go`. */
export const kindOfFiles = (runs: readonly Trace[]) =>
  mostCommon(runs.flatMap(({ edited }) => unique(edited.flatMap(kindOf))));

const areasOf = ({ edited }: Trace) =>
  new Set(edited.flatMap((path) => [...kindOf(path), ...foldersOf(path)]));

/** The folder or kind of file whose edits set `runs` apart from the other changes. */
export function areaBehind(runs: readonly Trace[], traces: readonly Trace[]): string | undefined {
  const taken = new Set(runs);
  const others = traces.filter((trace) => trace.edited.length && !taken.has(trace)).map(areasOf);
  if (others.length < runs.length / 2) return undefined;
  const telling = tally(runs.flatMap((run) => [...areasOf(run)])).filter(
    ([area, times]) =>
      times >= MOSTLY * runs.length && share(others, (it) => it.has(area)) <= RARELY,
  );
  // Of areas that fit equally well, the deepest folder says the most.
  return maxBy(telling, ([area, times]) => times + foldersOf(area).length / 100)?.[0];
}
