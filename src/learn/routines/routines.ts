import { groupBy, maxBy, prevailing, share } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';
import type { Trace } from '../actions/trace.ts';
import { meets, ROUTINE_BAR } from '../evidence.ts';
import { areaBehind } from './areas.ts';
import { type Ask, asksOf, counterAsksOf, fitOf } from './asking.ts';
import { chainTraces, skillsAskedFor, withoutCommandWork } from './chains.ts';
import { cover } from './cover.ts';
import { requestsOf } from './cues.ts';
import { isHabitOfEditing } from './editing-habit.ts';
import { type Sequence, sequenceOf } from './order.ts';
import { follows, type Pattern, stepsOf } from './pattern.ts';
import { type MinedProcedure, procedureOf } from './procedure.ts';
import { seedsOf } from './seeds.ts';
import { linkSequels } from './sequels.ts';
import { trimmed } from './trim.ts';
import { followsCode, isWorthASkill } from './worth.ts';

export interface Routine extends MinedProcedure {
  pattern: Sequence;
  /** The runs that stand as its evidence. */
  runs: Trace[];
  asks: Ask[];
  counterAsks: Ask[];
  /** It mostly follows edits to code. */
  afterEdits: boolean;
  /** The folder or kind of file whose edits call for it. */
  area?: string;
  /** A check for other files than those that the project's main checks are for. */
  isSecondary: boolean;
  /** The routine that the person tends to ask for straight after this one. */
  next?: { routine: Routine; times: number };
  /** The person's own slash command, which does all this already. */
  coveredBy?: string;
}

const MOSTLY = 0.7;

/** `inUse` holds the habit keys of the routines whose skills are in use. */
export function findRoutines(all: Trace[], inUse: Set<string>): Routine[] {
  const traces = all.map(withoutCommandWork);
  const requests = requestsOf(traces);
  const commands = skillsAskedFor(all);
  const chains = seedsOf(chainTraces(all, commands), requests).filter(hasSeveralSteps);
  const others = seedsOf(traces, requests).filter(
    (seed) => seed.role !== 'skill' && (seed.role !== 'edit' || isHabitOfEditing(seed, traces)),
  );
  const chosen = cover([...others, ...chains], requests, inUse);
  const patterns = withoutTwins(chosen.map((pattern) => trimmed(pattern, chosen, traces)));
  const mainCheck = patterns.find(({ role }) => role === 'check');

  const routines = patterns.flatMap((unordered): Routine | [] => {
    const own = ownRuns(unordered, patterns, traces);
    const runs = unordered.isToolWork ? own : unordered.runs;
    const examples = own.length >= ROUTINE_BAR.episodes ? own : runs;
    const pattern = sequenceOf(unordered, examples);
    const asks = asksOf(pattern, own, requests, patterns);
    if (!isWorthASkill(pattern, runs, asks, patterns)) return [];
    return {
      ...procedureOf(pattern, examples, traces),
      pattern,
      runs,
      asks,
      counterAsks: counterAsksOf(pattern, asks, requests),
      afterEdits: followsCode(runs),
      area: pattern.role === 'check' ? areaBehind(runs, traces) : undefined,
      isSecondary: pattern.role === 'check' && unordered !== mainCheck,
      coveredBy: pattern.role === 'skill' ? undefined : commandBehind(pattern, commands, traces),
    };
  });
  for (const routine of routines) routine.asks = ownAsks(routine, routines);
  linkSequels(routines, traces);
  return routines;
}

/** "Make a PR" leads to a commit too, but it asks for the rarer routine. */
function ownAsks(routine: Routine, routines: readonly Routine[]): Ask[] {
  const wording = ({ text }: Ask) => terms(text).join(' ');
  const rarer = routines.filter(
    ({ runs }) => runs.length < routine.runs.length && meets(runs, ROUTINE_BAR),
  );
  const taken = new Set(rarer.flatMap(({ asks }) => asks.map(wording)));
  return routine.asks.filter((ask) => ask.trace.onlyTools || !taken.has(wording(ask)));
}

/** Two anchors can come to the very same calls. The one with more runs stands for both. */
function withoutTwins(patterns: Pattern[]): Pattern[] {
  const callsOf = (it: Pattern) => (it.isToolWork ? sequenceOf(it, it.runs).order.join() : it);
  const alike = [...groupBy(patterns, callsOf).values()];
  return alike.flatMap((group) => maxBy(group, ({ runs }) => runs.length) ?? []);
}

const hasSeveralSteps = (pattern: Pattern) => pattern.required.length > 1;

/** The runs that are not better explained as part of a larger routine, or as a sibling. */
function ownRuns(pattern: Pattern, patterns: readonly Pattern[], traces: Trace[]): Trace[] {
  if (pattern.isToolWork) {
    const rivals = patterns.filter((it) => it.isToolWork);
    const bestFor = (trace: Trace) => maxBy(rivals, (rival) => fitOf(rival, trace));
    return traces.filter((trace) => trace.keys.has(pattern.core) && bestFor(trace) === pattern);
  }
  if (pattern.cue || (pattern.role !== 'effect' && pattern.role !== 'look')) return pattern.runs;
  const isLarger = (it: Pattern) =>
    pattern.role === 'look' ? it.cue !== undefined : stepsOf(it).includes(pattern.core);
  const larger = patterns.filter((it) => it !== pattern && isLarger(it));
  const taken = new Set(larger.flatMap((other) => other.runs));
  return pattern.runs.filter((run) => !taken.has(run));
}

/** The skill that the agent nearly always loads first, and that nearly always leads here. */
function commandBehind({ core, runs }: Pattern, commands: Set<string>, traces: Trace[]) {
  const loadedBefore = (run: Trace) =>
    [...run.keys].findLast((key) => commands.has(key) && follows(core, key, [run]));
  const command = prevailing(runs.map(loadedBefore), MOSTLY);
  const loads = traces.filter(
    (trace) => command && trace.keys.has(command) && trace.origin.start !== 'command',
  );
  return share(loads, (trace) => trace.keys.has(core)) >= 0.5 ? command : undefined;
}
