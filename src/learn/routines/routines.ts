import { foldersOf } from '../actions/places.ts';
import type { Trace } from '../actions/trace.ts';
import { ROUTINE_BAR } from '../evidence.ts';
import { count, groupBy, groupByEach, maxBy, prevailing, share, tally } from '../tally.ts';
import { type Ask, asksOf, counterAsksOf, fitOf } from './asking.ts';
import { chainTraces, skillsAskedFor } from './chains.ts';
import { cover } from './cover.ts';
import type { Requests } from './cues.ts';
import { isHabitOfEditing } from './documents.ts';
import { follows, type Pattern, stepsOf, usesOwnTools } from './pattern.ts';
import { type MinedProcedure, procedureOf } from './procedure.ts';
import { FEWEST_RUNS, seedsOf } from './seeds.ts';

export interface Routine extends MinedProcedure {
  pattern: Pattern;
  /** The runs that stand as its evidence. */
  runs: Trace[];
  asks: Ask[];
  counterAsks: Ask[];
  /** It mostly follows edits to code, perhaps to that of one folder. */
  afterEdits?: { folder?: string };
  /** The routine that the person tends to ask for straight after this one. */
  next?: { routine: Routine; times: number };
  /** The person's own slash command, which does all this already. */
  coveredBy?: string;
}

const MOSTLY = 0.7;
const LEAST_SEQUEL = 0.25;

export function requestsOf(traces: readonly Trace[]): Requests {
  const all = traces.filter((trace) => trace.terms.size > 0);
  return { all, byTerm: groupByEach(all, (trace) => trace.terms) };
}

/** `known` holds the habit keys of the routines that are skills already. */
export function findRoutines(traces: Trace[], requests: Requests, known: Set<string>): Routine[] {
  const commands = skillsAskedFor(traces);
  const chains = seedsOf(chainTraces(traces, commands), requests).filter(hasSeveralSteps);
  const others = seedsOf(traces, requests).filter(
    (seed) => seed.role !== 'skill' && (seed.role !== 'edit' || isHabitOfEditing(seed, traces)),
  );
  const patterns = cover([...others, ...chains], known);

  const routines = patterns.flatMap((pattern): Routine | [] => {
    const own = ownRuns(pattern, patterns, traces);
    const isSoleWork = usesOwnTools(pattern) && !own[0]?.episode.workplace;
    const runs = isSoleWork ? own : pattern.runs;
    if (runs.length < FEWEST_RUNS) return [];
    const asks = asksOf(pattern, own, requests);
    return {
      ...procedureOf(pattern, own.length >= ROUTINE_BAR.episodes ? own : runs),
      pattern,
      runs,
      asks,
      counterAsks: counterAsksOf(pattern, asks, requests),
      afterEdits: editsBefore(runs, traces),
      coveredBy: pattern.role === 'skill' ? undefined : commandBehind(pattern, commands),
    };
  });
  linkSequels(routines, traces);
  return routines;
}

const hasSeveralSteps = (pattern: Pattern) => pattern.required.length > 1;

/** The runs that are not better explained as part of a larger routine, or as a sibling. */
function ownRuns(pattern: Pattern, patterns: readonly Pattern[], traces: Trace[]): Trace[] {
  if (usesOwnTools(pattern)) {
    const rivals = patterns.filter(usesOwnTools);
    const bestFor = (trace: Trace) => maxBy(rivals, (rival) => fitOf(rival, trace));
    return traces.filter((trace) => trace.keys.has(pattern.core) && bestFor(trace) === pattern);
  }
  if (pattern.role !== 'effect') return pattern.runs;
  const larger = patterns.filter((it) => it !== pattern && stepsOf(it).includes(pattern.core));
  const taken = new Set(larger.flatMap((other) => other.runs));
  return pattern.runs.filter((run) => !taken.has(run));
}

function editsBefore(runs: readonly Trace[], traces: readonly Trace[]): Routine['afterEdits'] {
  if (share(runs, (run) => run.code.length) < MOSTLY) return undefined;
  const foldersIn = (trace: Trace) => new Set(trace.code.flatMap(foldersOf));
  const coding = traces.filter((trace) => trace.code.length);
  const isTelling = ([folder, times]: [string, number]) =>
    times >= MOSTLY * runs.length &&
    times / runs.length >= 1.5 * share(coding, (trace) => foldersIn(trace).has(folder));
  const folders = tally(runs.flatMap((run) => [...foldersIn(run)])).filter(isTelling);
  return { folder: maxBy(folders, ([folder]) => folder.length)?.[0] };
}

function commandBehind({ core, runs }: Pattern, commands: Set<string>): string | undefined {
  const loadedBefore = (run: Trace) =>
    [...run.keys].findLast((key) => commands.has(key) && follows(core, key, [run]));
  return prevailing(runs.map(loadedBefore), MOSTLY);
}

/** Finds the request that keeps following another, like review feedback after a pull request. */
function linkSequels(routines: Routine[], traces: readonly Trace[]): void {
  const nextOf = new Map<Trace, Trace | undefined>();
  for (const session of groupBy(traces, ({ episode }) => episode.session).values()) {
    for (const [i, trace] of session.entries()) nextOf.set(trace, session[i + 1]);
  }
  for (const first of routines) {
    const sequels = routines.flatMap((routine) => {
      const asked = new Set<Trace | undefined>(routine.asks.map((ask) => ask.trace));
      const times = count(first.runs, (run) => asked.has(nextOf.get(run)));
      const isSteady = times >= Math.max(ROUTINE_BAR.episodes, LEAST_SEQUEL * first.runs.length);
      return routine !== first && isSteady ? { routine, times } : [];
    });
    first.next = maxBy(sequels, ({ times }) => times);
  }
}
