import { count, maxBy, share, sum } from '../../text/tally.ts';
import { knownGoal } from '../actions/conventions.ts';
import { wordsOfKey } from '../actions/roles.ts';
import type { Trace } from '../actions/trace.ts';
import { meets, ROUTINE_BAR } from '../evidence.ts';
import { kindOfFiles } from './areas.ts';
import { cuesOf, type Requests } from './cues.ts';
import { follows, habitKey, type Pattern, stepsOf } from './pattern.ts';
import { FEWEST_RUNS } from './seeds.ts';

/** The share of a seed's runs that no chosen pattern may explain already. */
const LEAST_NEW = 0.3;
/** The share of a seed's runs that must lie in a routine's for it to be a part of that routine. */
const INSIDE = { check: 0.8, other: 0.6 };
/** Something that nobody asks for is a routine of its own once it is as frequent as this. */
export const FREQUENT = 10;
/** A routine whose skill is in use keeps its place against a rival that is barely better. */
const INCUMBENCY = 1.5;

/** Keeps the few patterns that explain the most. `inUse` are the habits of the skills in use. */
export function cover(
  seeds: readonly Pattern[],
  requests: Requests,
  inUse: Set<string>,
): Pattern[] {
  // An effect that nobody asks for is placed after all else.
  const isMinor = (seed: Pattern) =>
    seed.role === 'effect' &&
    !seed.isToolWork &&
    !knownGoal(seed.core) &&
    cuesOf(seed.core, seed.runs, requests).length === 0;
  const ranked = seeds
    .map((seed) => ({
      seed,
      minor: isMinor(seed),
      strength: weightOf(seed) * (inUse.has(habitKey(seed)) ? INCUMBENCY : 1),
    }))
    .sort((a, b) => Number(a.minor) - Number(b.minor) || b.strength - a.strength);

  const chosen: Pattern[] = [];
  const explained = new Map<Trace, Set<string>>();
  for (const { seed, minor } of ranked) {
    const wholes = chosen.filter((it) => (minor ? hasAsErrand(it, seed) : hasAsPart(it, seed)));
    const whole = maxBy(wholes, (it) => shareInside(it, seed));
    const twin = chosen.find((it) => isSameGoal(it, seed));
    if (twin) twin.equivalents.push(seed.core);
    else if (whole) {
      const isSteady = whole.role !== 'effect' && meets(seed.runs, ROUTINE_BAR);
      if (isSteady && !stepsOf(whole).includes(seed.core)) whole.occasional.push(seed.core);
    } else if (addsEnough(seed, explained)) {
      chosen.push(seed);
      const claims = claimsOf(seed);
      for (const run of seed.runs) {
        explained.set(run, new Set([...(explained.get(run) ?? []), ...claims]));
      }
    }
  }
  return chosen;
}

/** How many actions a pattern explains. Checks and looks are known by their commonest command. */
function weightOf(pattern: Pattern): number {
  const { role, runs, required } = pattern;
  if (role === 'check' || (role === 'look' && !pattern.isToolWork)) return runs.length;
  return sum(runs, (run) => count(required, (key) => run.keys.has(key)));
}

/** The steps that a pattern explains. Those of another role may still be a routine themselves. */
function claimsOf(pattern: Pattern): string[] {
  if (pattern.isToolWork) return pattern.required;
  const moves = pattern.runs.flatMap((run) => run.moves);
  const roleOf = (key: string) => moves.find((move) => move.key === key)?.role;
  return pattern.required.filter((key) => roleOf(key) === pattern.role);
}

/** The share of `part`'s runs that are runs of `whole` too. */
export function shareInside(part: Pattern, whole: Pattern): number {
  const runs = new Set(whole.runs);
  return share(part.runs, (run) => runs.has(run));
}

/** Whether a seed is only a part of a routine that was chosen already. */
function hasAsPart(whole: Pattern, seed: Pattern): boolean {
  if (seed.isToolWork || whole.role !== seed.role) return false;
  if (seed.role === 'check') {
    const isForSameFiles = kindOfFiles(seed.runs) === kindOfFiles(whole.runs);
    return isForSameFiles || shareInside(seed, whole) >= INSIDE.check;
  }
  if (shareInside(seed, whole) < INSIDE.other) return false;
  if (seed.role === 'skill' || seed.role === 'look') return true;
  const isStep = stepsOf(whole).includes(seed.core);
  if (seed.role === 'edit') return isStep;
  return isStep && !knownGoal(seed.core) && follows(whole.core, seed.core, seed.runs);
}

/** An effect that nobody asks for is mostly an errand on the way to something else. */
function hasAsErrand(whole: Pattern, seed: Pattern): boolean {
  if (whole.role !== 'effect' && whole.role !== 'look') return false;
  const isStep = stepsOf(whole).includes(seed.core) && follows(whole.core, seed.core, seed.runs);
  const isSlight = isStep || whole.role === 'look' || seed.runs.length < FREQUENT;
  return isSlight && shareInside(seed, whole) >= INSIDE.other;
}

/** Two ways to open a pull request are one habit, and the commoner way stands for it. */
function isSameGoal(chosen: Pattern, seed: Pattern): boolean {
  if (seed.isToolWork || chosen.role !== 'effect') return false;
  if (knownGoal(seed.core)) return knownGoal(seed.core) === knownGoal(chosen.core);
  const words = wordsOfKey(seed.core);
  return words.length > 2 && words.every((word) => wordsOfKey(chosen.core).includes(word));
}

function addsEnough(seed: Pattern, explained: Map<Trace, Set<string>>): boolean {
  const defining = seed.isToolWork ? seed.required : [seed.core];
  const fresh = count(seed.runs, (run) =>
    defining.some((key) => run.keys.has(key) && !explained.get(run)?.has(key)),
  );
  return fresh >= Math.max(FEWEST_RUNS, LEAST_NEW * seed.runs.length);
}
