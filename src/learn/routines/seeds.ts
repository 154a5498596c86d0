import type { Role, Trace } from '../actions/trace.ts';
import { ROUTINE_BAR } from '../evidence.ts';
import { groupBy, groupByEach, maxBy, unique } from '../tally.ts';
import { actionBehind, cuesOf, type Requests, requestsOf } from './cues.ts';
import { follows, isRunOf, type Pattern, patternOf } from './pattern.ts';

/** Less than this is not even shown as a candidate. */
export const FEWEST_RUNS = 3;

/** Every pattern that might be a routine. Most explain the same work, and the cover picks. */
export function seedsOf(traces: readonly Trace[], requests: Requests): Pattern[] {
  const roles = new Map<string, Role>();
  for (const { moves } of traces) for (const { key, role } of moves) roles.set(key, role);

  const plain = new Map<string, Pattern>();
  for (const [core, runs] of groupByEach(traces, (trace) => trace.keys)) {
    const role = roles.get(core);
    if (!role || role === 'aside' || runs.length < FEWEST_RUNS) continue;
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

/** A look is a routine where some word of a request asks for looking, and for no effect. */
function askedLooks(pattern: Pattern, requests: Requests, roles: Map<string, Role>): Pattern[] {
  const cues = cuesOf(pattern.core, pattern.runs, requests);
  const onlyLooks = ({ required }: Pattern) => required.every((key) => roles.get(key) === 'look');
  if (pattern.isToolWork) return cued(pattern, cues).filter(onlyLooks);
  const own = cues.filter((cue) => roles.get(actionBehind(cue, requests) ?? '') === 'look');
  return cued(pattern, own);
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
