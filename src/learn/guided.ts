import type { Episode } from '../episode/episode.ts';
import type { Habit } from '../skill/proposal.ts';
import type { State } from '../skill/skill.ts';
import { unique } from '../text/tally.ts';
import { type Move, type Trace, withMoves } from './actions/trace.ts';
import type { Delivery } from './documents/deliveries.ts';
import { DOCUMENT_HABIT } from './documents/documents.ts';
import { correctionsIn } from './drift/corrections.ts';

// A skill is never its own evidence. This takes out of the work what a mined skill guided.

/** A skill that was mined from this project before. */
export interface KnownHabit {
  name: string;
  state: State;
  habit: Habit;
}

const namesOf = ({ name, habit }: KnownHabit) => [name, ...(habit.formerNames ?? [])];

const skillsBehind = (guidedBy: readonly string[], known: readonly KnownHabit[]) =>
  known.filter((skill) => namesOf(skill).some((name) => guidedBy.includes(name)));

const hasEffect = (moves: Move[]) => moves.some(({ role }) => role === 'effect');

/** The keys of the habits whose skills guided any of this work. */
export function habitsInUse(episodes: readonly Episode[], known: readonly KnownHabit[]) {
  const names = unique(episodes.flatMap(({ guidedBy }) => guidedBy));
  return new Set(skillsBehind(names, known).map(({ habit }) => habit.key));
}

/** To load a mined skill is no step of any routine. */
export function withoutLoads(trace: Trace, known: readonly KnownHabit[]): Trace {
  const names = skillsBehind(trace.episode.guidedBy, known).flatMap(namesOf);
  if (names.length === 0) return trace;
  const moves = trace.moves.filter(({ key }) => !names.some((name) => key === `/${name}`));
  return withMoves(trace, moves);
}

/** What the agent did besides a skill's steps still counts. */
export function withoutGuidedMoves(trace: Trace, known: readonly KnownHabit[]): Trace {
  const skills = skillsBehind(trace.episode.guidedBy, known);
  if (skills.length === 0) return trace;
  const guided = new Set(
    skills.flatMap(({ habit }) => [...habit.marks, ...(habit.formerMarks ?? [])]),
  );
  const own = trace.moves.filter((move) => !guided.has(move.key));
  // A request that the skill answered did not lead elsewhere, so it must not speak against it.
  const isAnswered = isFollowed(trace, skills) && !hasEffect(own);
  return withMoves(isAnswered ? { ...trace, asks: [], terms: new Set() } : trace, own);
}

/** The correcting of a skill's work is no routine, and no part of one. It counts towards drift. */
export function withoutCorrections(
  traces: readonly Trace[],
  known: readonly KnownHabit[],
): Trace[] {
  const corrections = new Set<Trace>();
  for (const [trace, correction] of correctionsIn(traces)) {
    if (isFollowed(trace, skillsBehind(trace.episode.guidedBy, known))) corrections.add(correction);
  }
  return traces.filter((trace) => !corrections.has(trace));
}

/** A document that a template's skill shaped counts only where the person then changed it. */
export function unguidedDeliveries(deliveries: Delivery[], known: readonly KnownHabit[]) {
  const templates = known.filter(({ habit }) => habit.key.startsWith(DOCUMENT_HABIT));
  return deliveries.filter(({ origin, episode }) => {
    const isGuided = skillsBehind(origin.guidedBy, templates).length > 0;
    if (!isGuided) return !origin.calls.some(({ actions }) => actions[0]?.kind === 'skill');
    const isRevised = origin.document !== undefined && episode !== origin;
    return isRevised || episode.rewrites !== undefined;
  });
}

function isFollowed({ moves }: Trace, skills: KnownHabit[]): boolean {
  const cores = skills.flatMap(({ habit }) => [habit.marks[0], ...(habit.formerMarks ?? [])]);
  return hasEffect(moves.filter(({ key }) => cores.includes(key)));
}
