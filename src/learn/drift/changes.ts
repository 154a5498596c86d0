import { groupByEach, likeness, tally } from '../../text/tally.ts';
import { isFlag } from '../actions/command.ts';
import type { Role } from '../actions/roles.ts';
import type { Move, Trace } from '../actions/trace.ts';
import { isOneOff } from '../actions/values.ts';
import { ROUTINE_BAR } from '../evidence.ts';
import { kindOfFiles } from '../routines/areas.ts';
import { runsOfNewWay } from './change-point.ts';
import { jobOf } from './job.ts';

/** One thing that a routine's runs have begun or ceased to hold. */
export interface Change {
  sort: 'core' | 'gained' | 'lost';
  /** An action. For a `core` change, it is the one that took the core's place. */
  key: string;
  /** Set where only this word of the action's command has changed. */
  word?: string;
  /** The runs that established it. */
  runs: Trace[];
}

interface KnownSteps {
  marks: string[];
  role?: Role;
}

const STEPS = new Set<Role | undefined>(['effect', 'check', 'edit']);
const ALIKE = 0.5;

/** Gives the changes in a routine, from the actions that it is known by, the core first. */
export function changeFinder(traces: readonly Trace[]): (marks: string[]) => Change[] {
  const frequent = [...groupByEach(traces, (trace) => trace.keys)].filter(
    ([, runs]) => runs.length >= ROUTINE_BAR.episodes,
  );
  const runsOf = new Map(frequent);
  const purposes = new Map(frequent.map(([key, runs]) => [key, purposeOf(key, runs)]));

  function successorsOf(core: string, purpose: Purpose): Change[] {
    return [...purposes].flatMap(([key, other]) => {
      if (key === core || !isSamePurpose(purpose, other)) return [];
      const either = traces.filter(({ keys }) => keys.has(core) || keys.has(key));
      const runs = runsOfNewWay(either, ({ keys }) => keys.has(key) && !keys.has(core));
      if (!runs[0]) return [];
      // What was a habit beside the core all along has not taken its place.
      const earlierRuns = runsOf.get(key)?.indexOf(runs[0]) ?? 0;
      return earlierRuns < ROUTINE_BAR.episodes ? { sort: 'core' as const, key, runs } : [];
    });
  }

  return (marks) => {
    const [core = ''] = marks;
    const purpose = purposes.get(core);
    if (!purpose || !STEPS.has(purpose.role)) return [];
    const successors = successorsOf(core, purpose);
    if (successors.length > 0) return successors;
    return stepChanges({ marks, role: purpose.role }, runsOf.get(core) ?? []);
  };
}

function stepChanges(routine: KnownSteps, runs: Trace[]): Change[] {
  if (runs.length < 2 * ROUTINE_BAR.episodes) return [];
  const featuresIn = (run: Trace) => new Set(run.moves.flatMap((it) => featuresOf(it, routine)));
  return [...groupByEach(runs, featuresIn)].flatMap(([feature, having]) => {
    if (Math.min(having.length, runs.length - having.length) < ROUTINE_BAR.episodes) return [];
    const [key = '', word] = feature.split('\n');
    const holders = new Set(having);
    // A command that was not run at all says nothing about its words.
    const among = word ? runs.filter(({ keys }) => keys.has(key)) : runs;
    const changes: Change[] = [
      { sort: 'gained', key, word, runs: runsOfNewWay(among, (run) => holders.has(run)) },
      { sort: 'lost', key, word, runs: runsOfNewWay(among, (run) => !holders.has(run)) },
    ];
    return changes.filter((change) => change.runs.length > 0 && matters(change, routine));
  });
}

/**
 * What can come or go: an action, and `key\nword` for each word of one of the routine's commands.
 * Work of another sort that turns up beside a routine is no new step of it.
 */
function featuresOf({ key, role, command }: Move, routine: KnownSteps): string[] {
  if (!STEPS.has(role)) return [];
  if (!routine.marks.includes(key)) {
    const mayJoin = role === routine.role || routine.marks.map(jobOf).includes(jobOf(key));
    return mayJoin ? [key] : [];
  }
  const words = (command?.args ?? []).filter((word) => !/\s/.test(word));
  return [key, ...words.map((word) => `${key}\n${word}`)];
}

/** A new value is only the task at hand, but the loss of one that always held is a change. */
function matters({ sort, key, word }: Change, { marks }: KnownSteps): boolean {
  if (word === undefined) return sort === 'gained' || marks.includes(key);
  return isFlag(word) || (sort === 'lost' && !isOneOff(word));
}

export const changeText = ({ key, word }: Change) => (word ? `${word} in ${key}` : key);

/** Why an action is taken, as far as its runs show. */
interface Purpose {
  role?: Role;
  job: string;
  /** The terms of most of the requests for it. */
  terms: Set<string>;
  /** The kind of file that a check follows. */
  files?: string;
}

function purposeOf(key: string, runs: Trace[]): Purpose {
  const role = runs[0]?.moves.find((move) => move.key === key)?.role;
  const said = role === 'effect' ? tally(runs.flatMap((run) => [...run.terms])) : [];
  const usual = said.filter(([, times]) => times > runs.length / 2).map(([term]) => term);
  const files = role === 'check' ? kindOfFiles(runs) : undefined;
  return { role, job: jobOf(key), terms: new Set(usual), files };
}

function isSamePurpose(one: Purpose, other: Purpose): boolean {
  if (one.role !== other.role) return false;
  if (one.files && other.files) return one.files === other.files;
  return one.job === other.job || likeness(one.terms, other.terms) >= ALIKE;
}
