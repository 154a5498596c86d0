import { share, tally } from '../../text/tally.ts';
import type { Role } from '../actions/roles.ts';
import type { Move, Trace } from '../actions/trace.ts';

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
  /** Its runs are nothing but tool calls, as the work of an application's agent is. */
  isToolWork: boolean;
  required: string[];
  optional: string[];
  /** Rarer still, but a habit by their own evidence. */
  occasional: string[];
  /** Other actions that do what the core does. */
  equivalents: string[];
  /** Frequent here, but another routine's business. */
  leftOut: string[];
}

export const isRunOf = ({ core, cue }: Anchor, trace: Trace) =>
  trace.keys.has(core) && (cue === undefined || trace.terms.has(cue));

export const stepsOf = (pattern: Pattern) => [
  ...pattern.required,
  ...pattern.optional,
  ...pattern.occasional,
];

export const habitKey = ({ core, cue }: Anchor) => `routine:${core}${cue ? `?${cue}` : ''}`;

export function patternOf(anchor: Anchor, runs: Trace[]): Pattern {
  const counts = tally(runs.flatMap((run) => [...companions(anchor, run)]));
  const between = (least: number, most: number) =>
    counts.filter(([, n]) => n / runs.length >= least && n / runs.length < most).map(([k]) => k);
  return {
    ...anchor,
    runs,
    isToolWork: share(runs, (run) => run.onlyTools) >= REQUIRED,
    required: between(REQUIRED, Infinity),
    optional: between(OPTIONAL, REQUIRED),
    occasional: [],
    equivalents: [],
    leftOut: [],
  };
}

/** One request often holds several routines, and these must not swallow each other. */
function companions({ core, role }: Anchor, run: Trace): Set<string> {
  const coreAt = run.moves.findLastIndex((move) => move.key === core);
  const belongs = (move: Move, at: number) => {
    if (role === 'skill') return move.role === role;
    if (role === 'check') return move.role === role || move.role === 'setup';
    if (role !== 'edit') return move.role !== 'skill';
    return move.role === 'edit' || (at < coreAt && run.code.length === 0 && move.role !== 'check');
  };
  return new Set(run.moves.filter(belongs).map((move) => move.key));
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
