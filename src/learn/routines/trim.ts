import { count, share, unique } from '../../text/tally.ts';
import { GIT_PREPARES } from '../actions/conventions.ts';
import type { Role } from '../actions/roles.ts';
import type { Move, Trace } from '../actions/trace.ts';
import { meets, ROUTINE_BAR } from '../evidence.ts';
import { shareInside } from './cover.ts';
import { follows, type Pattern, stepsOf } from './pattern.ts';

const MOSTLY = 0.6;
const FEWEST_ALONE = 2;
const MOST_OCCASIONAL = 6;

type Roles = Map<string, Role>;

/**
 * One request often holds several routines, so a pattern picks up the steps of its neighbours.
 * This leaves each with its own, and with those that it cannot do without.
 */
export function trimmed(pattern: Pattern, all: readonly Pattern[], traces: Trace[]): Pattern {
  if (pattern.isToolWork) return pattern;
  const { core, role, runs } = pattern;
  const roles: Roles = new Map(runs.flatMap((run) => run.moves).map((it) => [it.key, it.role]));
  const neighbours =
    role === 'check' ? [] : all.filter((it) => it !== pattern && it.role === 'effect');
  const isBorrowed = borrowedSteps(pattern, neighbours);
  const leadsOnTo = (others: readonly Pattern[], key: string) =>
    follows(key, core, runs) && others.some((other) => other.core === key);

  const isLaterLook = (key: string) => roles.get(key) === 'look' && leadsOnTo(all, key);
  // "Commit" must not go on to open a pull request only because that often came next.
  const isSequel = (key: string) => role !== 'look' && leadsOnTo(neighbours, key);
  const isFrequentEnough = (key: string) => role === 'check' || frequencyIn(runs, key) >= 0.2;
  const kept = {
    ...pattern,
    required: pattern.required.filter((key) => !isBorrowed(key) && !isLaterLook(key)),
    optional: pattern.optional.filter(
      (key) => isWorthSaying(key, pattern, roles) && !isSequel(key) && !isBorrowed(key),
    ),
    occasional: [...pattern.occasional, ...choresOf(pattern, traces)]
      .filter(isFrequentEnough)
      .slice(0, MOST_OCCASIONAL),
  };
  return { ...kept, leftOut: stepsOf(pattern).filter((key) => !stepsOf(kept).includes(key)) };
}

/** A step that is much rarer in the runs without a neighbour came with that neighbour. */
function borrowedSteps(pattern: Pattern, neighbours: Pattern[]): (key: string) => boolean {
  const { core, role, runs } = pattern;
  const solos = neighbours
    .filter((other) => role !== 'look' || follows(core, other.core, runs))
    .map((other) => runs.filter((run) => !run.keys.has(other.core)))
    .filter((alone) => alone.length >= FEWEST_ALONE);
  // A document may never be updated without a commit, and yet the commit is not part of it.
  const wholes = neighbours.filter((it) => role === 'edit' && shareInside(pattern, it) >= MOSTLY);
  return (key) =>
    solos.some((alone) => frequencyIn(alone, key) < MOSTLY * frequencyIn(runs, key)) ||
    (key !== core && wholes.some((whole) => whole.required.includes(key)));
}

/** Whether an optional step tells the agent something, or is what any agent does now and then. */
function isWorthSaying(key: string, pattern: Pattern, roles: Roles): boolean {
  const role = roles.get(key);
  if (role === 'check' || role === 'look') return role === pattern.role;
  // A look that always ends in a commit may have other effects too. One that need not, has none.
  if (pattern.role === 'look') {
    return role === 'effect' && pattern.required.some((step) => roles.get(step) === 'effect');
  }
  return pattern.role === 'edit' || role !== 'aside' || GIT_PREPARES.test(key);
}

const frequencyIn = (runs: readonly Trace[], key: string) =>
  share(runs, (run) => run.keys.has(key));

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
