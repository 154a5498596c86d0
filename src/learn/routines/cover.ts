import type { Trace } from '../actions/trace.ts';
import { meets, ROUTINE_BAR } from '../evidence.ts';
import { count, share, sum } from '../tally.ts';
import { follows, habitKey, type Pattern, stepsOf, usesOwnTools } from './pattern.ts';
import { FEWEST_RUNS } from './seeds.ts';

const LEAST_NEW = 0.3;
const MOSTLY = 0.6;
/** A routine that is already a skill keeps its place against a rival that is barely better. */
const INCUMBENCY = 1.5;

/** Keeps the few patterns that explain the most, the strongest first. */
export function cover(seeds: readonly Pattern[], known: ReadonlySet<string>): Pattern[] {
  const strength = (seed: Pattern) => weightOf(seed) * (known.has(habitKey(seed)) ? INCUMBENCY : 1);
  const ranked = seeds
    .map((seed) => ({ seed, strength: strength(seed) }))
    .sort((a, b) => b.strength - a.strength);

  const chosen: Pattern[] = [];
  const explained = new Map<Trace, Set<string>>();
  for (const { seed } of ranked) {
    const host = chosen.find((pattern) => takesIn(pattern, seed));
    if (host) {
      const isNewStep = !stepsOf(host).includes(seed.core) && meets(seed.runs, ROUTINE_BAR);
      if (isNewStep) host.optional.push(seed.core);
    } else if (addsEnough(seed, explained)) {
      chosen.push(seed);
      for (const run of seed.runs) {
        explained.set(run, new Set([...(explained.get(run) ?? []), ...claimsOf(seed, seeds)]));
      }
    }
  }
  return chosen.map((pattern) => withoutSequels(pattern, chosen));
}

/** How many actions a pattern explains. A check is named after the commonest of its commands. */
function weightOf({ role, runs, required }: Pattern): number {
  if (role === 'check') return runs.length;
  return sum(runs, (run) => count(required, (key) => run.keys.has(key)));
}

/** Checks and documents are routines of their own, also where a larger one passes through them. */
function claimsOf(pattern: Pattern, seeds: readonly Pattern[]): string[] {
  const standsAlone = (key: string) =>
    seeds.some(
      ({ core, role }) =>
        core === key && role !== pattern.role && (role === 'check' || role === 'edit'),
    );
  return pattern.required.filter((key) => !standsAlone(key));
}

/** Whether a seed is only a part of a routine that was chosen already. */
function takesIn(pattern: Pattern, seed: Pattern): boolean {
  if (usesOwnTools(seed) && usesOwnTools(pattern)) return false;
  const isStep = stepsOf(pattern).includes(seed.core);
  const runs = new Set(pattern.runs);
  const isInside = share(seed.runs, (run) => runs.has(run)) >= MOSTLY;

  switch (seed.role) {
    case 'check':
    case 'skill':
      return pattern.role === seed.role && isInside;
    case 'edit':
      return pattern.role === 'edit' && isStep && isInside;
    case 'look':
      return pattern.role === 'look' ? isInside : isStep && sharesCue(pattern, seed);
    default:
      return isStep && isInside && follows(pattern.core, seed.core, seed.runs);
  }
}

/** The word that seems to ask for a look really asks for the routine that the look is part of. */
function sharesCue(pattern: Pattern, { cue = '' }: Pattern): boolean {
  return share(pattern.runs, (run) => run.terms.has(cue)) >= MOSTLY;
}

function addsEnough(seed: Pattern, explained: Map<Trace, Set<string>>): boolean {
  const defining = usesOwnTools(seed) ? seed.required : [seed.core];
  const fresh = count(seed.runs, (run) =>
    defining.some((key) => run.keys.has(key) && !explained.get(run)?.has(key)),
  );
  return fresh >= Math.max(FEWEST_RUNS, LEAST_NEW * seed.runs.length);
}

/** "Commit" must not go on to open a pull request only because that often came next. */
function withoutSequels(pattern: Pattern, chosen: readonly Pattern[]): Pattern {
  const isSequel = (key: string) =>
    chosen.some((other) => other.core === key && other.role === 'effect') &&
    follows(key, pattern.core, pattern.runs);
  return { ...pattern, optional: pattern.optional.filter((key) => !isSequel(key)) };
}
