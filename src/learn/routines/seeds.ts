import { groupBy, groupByEach, maxBy, share, unique } from '../../text/tally.ts';
import { isFlag } from '../actions/command.ts';
import { isRawRequest, type Role } from '../actions/roles.ts';
import type { Move, Trace } from '../actions/trace.ts';
import { meets, ROUTINE_BAR } from '../evidence.ts';
import { actionBehind, cuesOf, type Requests, requestsOf } from './cues.ts';
import { follows, isRunOf, type Pattern, patternOf, stepsOf } from './pattern.ts';

/** Less than this is not even shown as a candidate. */
export const FEWEST_RUNS = 3;

const ACTS = new Set<Role>(['effect', 'check', 'edit']);

/** Every pattern that might be a routine. Most explain the same work, and the cover picks. */
export function seedsOf(traces: readonly Trace[], requests: Requests): Pattern[] {
  const roles = new Map<string, Role>();
  for (const { moves } of traces) for (const { key, role } of moves) roles.set(key, role);

  const plain = new Map<string, Pattern>();
  for (const [core, runs] of groupByEach(traces, (trace) => trace.keys)) {
    const role = roles.get(core);
    if (!role || role === 'aside' || role === 'setup' || runs.length < FEWEST_RUNS) continue;
    plain.set(core, patternOf({ core, role }, runs));
  }

  return [...plain.values()].flatMap((pattern) => {
    if (pattern.role === 'look') return askedLooks(pattern, requests, roles);
    if (leadsUpToAnother(pattern, plain)) return [];
    return pattern.isToolWork ? [pattern, ...variantsOf(pattern, roles)] : [pattern];
  });
}

/** One tool ends many different jobs, which differ in what is looked up first. */
function variantsOf(pattern: Pattern, roles: Map<string, Role>): Pattern[] {
  const requests = requestsOf(pattern.runs);
  const lookups = unique(pattern.runs.flatMap((run) => [...run.keys])).filter(
    (key) => roles.get(key) === 'look' && !pattern.required.includes(key),
  );
  const cues = new Set(lookups.flatMap((key) => cuesOf(key, pattern.runs, requests)));
  return cued(pattern, cues).filter(({ required }) => {
    const added = required.filter((key) => !pattern.required.includes(key));
    return added.length > 0 && added.every((key) => lookups.includes(key));
  });
}

/** A look is a routine where a word of the request asks for it, or where tasks start from it. */
function askedLooks(pattern: Pattern, requests: Requests, roles: Map<string, Role>): Pattern[] {
  const cues = cuesOf(pattern.core, pattern.runs, requests);
  const onlyLooks = (it: Pattern) => stepsOf(it).every((key) => roles.get(key) === 'look');
  if (pattern.isToolWork) return cued(pattern, cues).filter(onlyLooks);
  const own = cues.filter((cue) => roles.get(actionBehind(cue, requests) ?? '') === 'look');
  return [...cued(pattern, own), ...(opensTasks(pattern) ? [pattern] : [])];
}

/** Whatever the request's words, the agent starts by fetching one issue, one run, one ticket. */
function opensTasks({ core, runs }: Pattern): boolean {
  const isCore = (move: Move) => move.key === core;
  const opens = ({ moves }: Trace) =>
    moves.slice(0, moves.findIndex(isCore)).every(({ role }) => !ACTS.has(role));
  const subjects = unique(runs.map(({ moves }) => subjectOf(moves.find(isCore))));
  const isParticular = subjects.length >= Math.max(FEWEST_RUNS, runs.length / 2);
  return (
    !isRawRequest(core) && isParticular && meets(runs, ROUTINE_BAR) && share(runs, opens) >= 0.7
  );
}

function subjectOf(move: Move | undefined): string | undefined {
  if (move?.action.kind === 'tool') return JSON.stringify(move.action.args);
  return move?.command?.args.find((word) => !isFlag(word) && /\d/.test(word));
}

/** The patterns that each cue picks out. Of cues that pick the same steps, the commonest stays. */
function cued({ core, role, runs }: Pattern, cues: Iterable<string>): Pattern[] {
  const patterns = [...cues].flatMap((cue) => {
    const anchor = { core, role, cue };
    const asked = runs.filter((run) => isRunOf(anchor, run));
    return asked.length >= ROUTINE_BAR.episodes ? patternOf(anchor, asked) : [];
  });
  const alike = groupBy(patterns, (pattern) => pattern.required.toSorted().join('\n'));
  return [...alike.values()].flatMap((group) => maxBy(group, (it) => it.runs.length) ?? []);
}

/** Of two effects that always go together, the later one is what the routine is for. */
function leadsUpToAnother(pattern: Pattern, plain: Map<string, Pattern>): boolean {
  if (pattern.role !== 'effect') return false;
  return pattern.required.some((key) => {
    const other = plain.get(key);
    const isMutual = other?.role === 'effect' && other.required.includes(pattern.core);
    return isMutual && follows(key, pattern.core, pattern.runs);
  });
}
