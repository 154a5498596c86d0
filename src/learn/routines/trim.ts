import { GIT_PREPARES } from '../actions/conventions.ts';
import type { Role } from '../actions/roles.ts';
import type { Move, Trace } from '../actions/trace.ts';
import { meets, ROUTINE_BAR } from '../evidence.ts';
import { count, share, unique } from '../tally.ts';
import { shareInside } from './cover.ts';
import { follows, type Pattern, stepsOf } from './pattern.ts';

const MOSTLY = 0.6;
const FEWEST_ALONE = 2;
const MOST_OCCASIONAL = 6;

/**
 * One request often holds several routines, so a pattern picks up the steps of its neighbours.
 * This leaves each with its own, and with those of a routine that it cannot do without.
 */
export function trimmed(pattern: Pattern, all: readonly Pattern[], traces: Trace[]): Pattern {
  if (pattern.isToolWork) return pattern;
  const { core, runs } = pattern;
  const roles = new Map(runs.flatMap((run) => run.moves).map(({ key, role }) => [key, role]));
  const neighbours = all.filter(
    (other) => other !== pattern && other.role === 'effect' && pattern.role !== 'check',
  );

  // A step that is missing whenever a neighbour is, came with that neighbour.
  const solos = neighbours
    .filter((other) => pattern.role !== 'look' || follows(core, other.core, runs))
    .map((other) => runs.filter((run) => !run.keys.has(other.core)))
    .filter((alone) => alone.length >= FEWEST_ALONE);
  const isBorrowed = (key: string) =>
    solos.some((alone) => frequencyIn(alone, key) < 0.6 * frequencyIn(runs, key)) ||
    (pattern.role === 'edit' && neighbours.some((other) => isMostlyIn(other, key)));
  const isMostlyIn = (other: Pattern, key: string) =>
    key !== core && other.required.includes(key) && shareInside(pattern, other) >= MOSTLY;
  // "Commit" must not go on to open a pull request only because that often came next.
  const isSequel = (key: string) =>
    pattern.role !== 'look' && follows(key, core, runs) && neighbours.some((it) => it.core === key);
  const isPartingLook = (key: string) =>
    roles.get(key) === 'look' &&
    follows(key, core, runs) &&
    all.some((other) => other.core === key);
  // A look that always ends in a commit may have other effects too. One that need not, has none.
  const isDelivered = (role?: Role) =>
    role === 'effect' && pattern.required.some((key) => roles.get(key) === 'effect');
  const isWorthSaying = (key: string) => {
    const role = roles.get(key);
    if (role === 'check') return pattern.role === 'check';
    if (role === 'look' || pattern.role === 'look')
      return role === pattern.role || isDelivered(role);
    return pattern.role === 'edit' || !onlyLooks(key, role);
  };
  const isFrequentEnough = (key: string) =>
    pattern.role === 'check' || frequencyIn(runs, key) >= 0.2;

  const kept = {
    ...pattern,
    required: pattern.required.filter((key) => !isBorrowed(key) && !isPartingLook(key)),
    optional: pattern.optional.filter(
      (it) => isWorthSaying(it) && !isSequel(it) && !isBorrowed(it),
    ),
    occasional: [...pattern.occasional, ...choresOf(pattern, traces)]
      .filter(isFrequentEnough)
      .slice(0, MOST_OCCASIONAL),
  };
  return { ...kept, leftOut: stepsOf(pattern).filter((key) => !stepsOf(kept).includes(key)) };
}

const frequencyIn = (runs: readonly Trace[], key: string) =>
  share(runs, (run) => run.keys.has(key));

const onlyLooks = (key: string, role: Role | undefined) =>
  role === 'look' || (role === 'aside' && !GIT_PREPARES.test(key));

/** Some actions are no routine alone, so they join the one that they mostly come with. */
function choresOf(pattern: Pattern, traces: Trace[]): string[] {
  const isChore = ({ key, role }: Move) =>
    pattern.role === 'look'
      ? role === 'look'
      : pattern.core.startsWith('git ') && GIT_PREPARES.test(key);
  const keys = pattern.runs.flatMap((run) => run.moves.filter(isChore).map(({ key }) => key));
  return unique(keys).filter((key) => {
    if (stepsOf(pattern).includes(key)) return false;
    const together = pattern.runs.filter((run) => run.keys.has(key));
    const isApartFromEdits =
      pattern.role === 'look' || share(together, (run) => run.code.length) < 0.3;
    const all = count(traces, (trace) => trace.keys.has(key));
    return isApartFromEdits && together.length >= all / 2 && meets(together, ROUTINE_BAR);
  });
}
