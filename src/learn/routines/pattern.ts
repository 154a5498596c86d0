import type { Move, Role, Trace } from '../actions/trace.ts';
import { count, tally } from '../tally.ts';

const REQUIRED = 0.8;
const OPTIONAL = 0.5;

/** What a routine is found by: its core action, and perhaps a word of the request. */
export interface Anchor {
  core: string;
  role: Role;
  /** Tells a routine from others with the same core, or gives a mere look its purpose. */
  cue?: string;
}

/** The actions that come with a core, whatever lies between them. */
export interface Pattern extends Anchor {
  runs: Trace[];
  required: string[];
  optional: string[];
}

export const isRunOf = ({ core, cue }: Anchor, trace: Trace) =>
  trace.keys.has(core) && (cue === undefined || trace.terms.has(cue));

export const stepsOf = (pattern: Pattern) => [...pattern.required, ...pattern.optional];

export const habitKey = ({ core, cue }: Anchor) => `routine:${core}${cue ? `?${cue}` : ''}`;

export function patternOf(anchor: Anchor, runs: Trace[]): Pattern {
  const counts = tally(runs.flatMap((run) => [...companions(anchor, run)]));
  const between = (least: number, most: number) =>
    counts.filter(([, n]) => n / runs.length >= least && n / runs.length < most).map(([k]) => k);
  return {
    ...anchor,
    runs,
    required: between(REQUIRED, Infinity),
    optional: between(OPTIONAL, REQUIRED),
  };
}

/** One request often holds several routines, and these must not swallow each other. */
function companions({ core, role }: Anchor, run: Trace): Set<string> {
  const coreAt = run.moves.findLastIndex((move) => move.key === core);
  const belongs = (move: Move, at: number) => {
    if (role === 'check' || role === 'skill') return move.role === role;
    if (role !== 'edit') return move.role !== 'skill';
    return move.role === 'edit' || (at < coreAt && run.code.length === 0 && move.role !== 'check');
  };
  return new Set(run.moves.filter(belongs).map((move) => move.key));
}

/** The share of a pattern's required steps that a trace has. */
export function stepsTaken({ required }: Pattern, trace: Trace): number {
  return count(required, (key) => trace.keys.has(key)) / required.length;
}

/** Whether `later` mostly comes after `earlier`, in the runs that have both. */
export function follows(later: string, earlier: string, runs: readonly Trace[]): boolean {
  let votes = 0;
  for (const { moves, keys } of runs) {
    if (!keys.has(later) || !keys.has(earlier)) continue;
    const at = (key: string) => moves.findIndex((move) => move.key === key);
    votes += Math.sign(at(later) - at(earlier));
  }
  return votes > 0;
}

/** A routine of an application's or a server's own tools, as opposed to shell commands. */
export function usesOwnTools({ core, runs }: Pattern): boolean {
  return runs[0]?.moves.find((move) => move.key === core)?.action.kind === 'tool';
}
