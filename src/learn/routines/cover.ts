import { count, maxBy, share, sum } from '../../text/tally.ts';
import { wellKnown } from '../actions/conventions.ts';
import { wordsOfKey } from '../actions/roles.ts';
import type { Trace } from '../actions/trace.ts';
import { meets, ROUTINE_BAR } from '../evidence.ts';
import { cuesOf, type Requests } from './cues.ts';
import { kindOfFiles } from './occasion.ts';
import { follows, habitKey, type Pattern, stepsOf } from './pattern.ts';
import { FEWEST_RUNS } from './seeds.ts';

const LEAST_NEW = 0.3;
/** The share of a seed's runs that must lie in a routine's for it to be a part of that routine. */
const INSIDE = { check: 0.8, other: 0.6 };
/** Something that nobody asks for is a routine of its own once it is as frequent as this. */
export const FREQUENT = 10;
/** A routine whose skill is in use keeps its place against a rival that is barely better. */
const INCUMBENCY = 1.5;

/** Keeps the few patterns that explain the most. `known` are the habits of the skills in use. */
export function cover(
  seeds: readonly Pattern[],
  requests: Requests,
  known: Set<string>,
): Pattern[] {
  const isMinor = (seed: Pattern) =>
    seed.role === 'effect' &&
    !seed.isToolWork &&
    !wellKnown(seed.core) &&
    cuesOf(seed.core, seed.runs, requests).length === 0;
  const ranked = seeds
    .map((seed) => ({
      seed,
      minor: isMinor(seed),
      strength: weightOf(seed) * (known.has(habitKey(seed)) ? INCUMBENCY : 1),
    }))
    .sort((a, b) => Number(a.minor) - Number(b.minor) || b.strength - a.strength);

  const chosen: Pattern[] = [];
  const explained = new Map<Trace, Set<string>>();
  for (const { seed, minor } of ranked) {
    const hosts = chosen.filter((it) => (minor ? isErrandIn(it, seed) : takesIn(it, seed)));
    const host = maxBy(hosts, (it) => shareInside(it, seed));
    const twin = chosen.find((it) => isSameGoal(it, seed));
    if (twin) twin.equivalents.push(seed.core);
    else if (host) {
      const isSteady = host.role !== 'effect' && meets(seed.runs, ROUTINE_BAR);
      if (isSteady && !stepsOf(host).includes(seed.core)) host.occasional.push(seed.core);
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

/** Checks, looks and documents are routines of their own, also inside a larger one. */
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
function takesIn(host: Pattern, seed: Pattern): boolean {
  if (seed.isToolWork || host.role !== seed.role) return false;
  if (seed.role === 'check') {
    const isForSameFiles = kindOfFiles(seed.runs) === kindOfFiles(host.runs);
    return isForSameFiles || shareInside(seed, host) >= INSIDE.check;
  }
  if (shareInside(seed, host) < INSIDE.other) return false;
  if (seed.role === 'skill' || seed.role === 'look') return true;
  const isStep = stepsOf(host).includes(seed.core);
  if (seed.role === 'edit') return isStep;
  return isStep && !wellKnown(seed.core) && follows(host.core, seed.core, seed.runs);
}

/** An effect that nobody asks for is mostly an errand on the way to something else. */
function isErrandIn(host: Pattern, seed: Pattern): boolean {
  if (host.role !== 'effect' && host.role !== 'look') return false;
  const isStep = stepsOf(host).includes(seed.core) && follows(host.core, seed.core, seed.runs);
  const isSlight = isStep || host.role === 'look' || seed.runs.length < FREQUENT;
  return isSlight && shareInside(seed, host) >= INSIDE.other;
}

/** Two ways to open a pull request are one habit, and the commoner way stands for it. */
function isSameGoal(chosen: Pattern, seed: Pattern): boolean {
  if (seed.isToolWork || chosen.role !== 'effect') return false;
  if (wellKnown(seed.core)) return wellKnown(seed.core) === wellKnown(chosen.core);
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
