import type { Habit, MinedProposal } from '../../skill/proposal.ts';
import { count, groupBy, maxBy, unique } from '../../text/tally.ts';
import { knownGoal } from '../actions/conventions.ts';
import type { Trace } from '../actions/trace.ts';
import { type Change, changeFinder, changeText } from './changes.ts';
import { asCorrected } from './corrections.ts';
import { asSuccessor } from './successor.ts';

interface DriftInput {
  /** All the work, with the steps that a skill guided. */
  traces: readonly Trace[];
  /** The habits of the skills that are in use or dormant. */
  kept: readonly Habit[];
  withoutGuided(trace: Trace): Trace;
  mineRoutines(traces: Trace[]): MinedProposal[];
}

/** Recent habit beats old: a routine that has changed is mined from the work since then alone. */
export function withDrift(routines: MinedProposal[], input: DriftInput): MinedProposal[] {
  const traces = asCorrected(input.traces.filter(({ episode }) => episode.at));
  const changesIn = changeFinder(traces);
  const habits = distinct([...input.kept, ...routines.map(({ habit }) => habit)]);
  const successors = habits.flatMap(
    (habit) => successorOf(habit, changesIn(habit.marks), { ...input, traces }) ?? [],
  );

  // Of several old ways that led to one new way, the one that is a skill comes first.
  const byNewWay = groupBy(successors, ({ habit }) => habit.key);
  const firsts = [...byNewWay.values()].flatMap(([first]) => first ?? []);
  const isOutdated = (routine: MinedProposal) => successors.some((it) => replaces(it, routine));
  return [...routines.filter((routine) => !isOutdated(routine)), ...firsts];
}

/** A successor replaces both ways, and a new step that seemed to be a routine itself. */
function replaces(next: MinedProposal, { habit, evidence }: MinedProposal): boolean {
  if (habit.key === next.habit.key || habit.key === next.habit.drift?.from) return true;
  const [core = ''] = habit.marks;
  const runs = new Set(next.evidence.episodes);
  const shared = count(evidence.episodes, (id) => runs.has(id));
  const cameWithIt = (evidence.dates?.[0] ?? '') >= (next.habit.drift?.since ?? '');
  return next.habit.marks.includes(core) && cameWithIt && shared >= runs.size / 2;
}

/** One habit for each key. Those with a cue share their runs with others, and are left out. */
function distinct(habits: Habit[]): Habit[] {
  const plain = habits.filter(({ key, marks }) => key === `routine:${marks[0]}`);
  return [...groupBy(plain, ({ key }) => key)].map(([key, same]) => ({
    key,
    marks: unique(same.flatMap(({ marks }) => marks)),
  }));
}

const startOf = ({ runs }: Change) => Date.parse(runs[0]?.episode.at ?? '');

/** The routine as it has been done since the last of its changes. */
function successorOf(habit: Habit, all: Change[], input: DriftInput) {
  const last = maxBy(all, startOf);
  const first = last?.runs[0];
  if (!first) return undefined;
  const changes = all.filter(({ runs }) => runs.includes(first));
  // These departed from the skill, so they are evidence even where it was followed in part.
  const departures = new Set(last.runs);
  const recent = input.traces
    .slice(input.traces.indexOf(first))
    .map((trace) => (departures.has(trace) ? trace : input.withoutGuided(trace)));

  const next = input.mineRoutines(recent).find((it) => carriesOn(it, habit, changes));
  const shown = changes.filter((it) => it.sort === 'lost' || next?.habit.marks.includes(it.key));
  if (!next || shown.length === 0) return undefined;

  const gained = shown.filter(({ sort }) => sort !== 'lost').map(changeText);
  const lost = shown.filter(({ sort }) => sort === 'lost').map(changeText);
  if (last.sort === 'core') lost.push(...habit.marks.slice(0, 1));
  return asSuccessor(next, habit.key, { at: startOf(last), gained, lost });
}

/** A step that is added at the end of a routine becomes its core. A commit is no such step. */
function carriesOn({ habit, evidence }: MinedProposal, old: Habit, changes: Change[]): boolean {
  if (evidence.lacks.length > 0) return false;
  const [core = ''] = habit.marks;
  const [oldCore = ''] = old.marks;
  const change = changes.find(({ key, word }) => key === core && !word);
  if (changes.some(({ sort }) => sort === 'core')) return change !== undefined;
  if (core === oldCore) return true;
  return change?.sort === 'gained' && habit.marks.includes(oldCore) && !knownGoal(core);
}
