import type { Episode } from '../episode/episode.ts';
import type { Habit, MinedProposal, Proposal, Retirement } from '../skill/proposal.ts';
import type { State } from '../skill/skill.ts';
import { terms } from '../text/tokens.ts';
import { type Trace, traceHistory, withMoves } from './actions/trace.ts';
import { meets, RECURRING_BAR } from './evidence.ts';
import { findPitfalls, type Pitfall, pitfallKey } from './pitfalls/pitfalls.ts';
import { findPreferences, type Preference, preferenceKey } from './preferences/preferences.ts';
import { replay } from './routines/replay.ts';
import { findRoutines, type Routine } from './routines/routines.ts';
import { gistOf } from './write/gist.ts';
import { pitfallRule, writePitfall } from './write/pitfall.ts';
import { preferenceRule, writePreference } from './write/preference.ts';
import { nameRoutines, writeRoutine } from './write/routine.ts';
import type { Scope } from './write/scope.ts';
import { languageOf, voiceOf } from './write/voice.ts';

/** A skill that was mined from this project before. */
export interface KnownHabit {
  name: string;
  state: State;
  habit: Habit;
}

export interface MiningInput extends Omit<Scope, 'voice'> {
  /** The project's recent episodes, oldest first. */
  episodes: readonly Episode[];
  known: readonly KnownHabit[];
}

/** Finds the habits in one project's episodes. It needs no model, no disk and no clock. */
export function mine({ project, episodes, known, instructions }: MiningInput): Proposal[] {
  const typed = episodes.flatMap((episode) => episode.request || []);
  const scope = { project, instructions, voice: voiceOf(languageOf(typed)) };
  const history = traceHistory(episodes);
  const traces = history.traces.filter(isWorthCopying).map((it) => withoutGuidedMoves(it, known));

  const knownKeys = new Set(known.map(({ habit }) => habit.key));
  const routines = findRoutines(traces, knownKeys);
  const routineTerms = routines.map((routine) => subjectOf(routine, scope));
  const pitfalls = findPitfalls(history);
  const preferences = findPreferences(episodes, routineTerms);

  const current = pitfalls.filter((pitfall) => !pitfall.lapsed);
  const standing = preferences.filter((preference) => !preference.replacedBy);
  const isNews = (rule: { isGiven(text: string): boolean }) => !rule.isGiven(instructions);
  return [
    ...proposeRoutines(routines, standing, current, traces, scope),
    ...current
      .filter((it) => isNews(pitfallRule(it, scope.voice)))
      .map((it) => writePitfall(it, scope)),
    ...standing
      .filter((it) => isNews(preferenceRule(it, scope.voice)))
      .map((it) => writePreference(it, scope)),
    ...retirements(pitfalls, preferences, scope).filter(({ habitKey }) => knownKeys.has(habitKey)),
  ];
}

const subjectOf = (routine: Routine, { voice }: Scope) =>
  new Set(terms(`${gistOf(routine, voice).text} ${routine.pattern.core}`));

const isWorthCopying = ({ episode }: Trace) =>
  episode.outcome !== 'failed' && episode.outcome !== 'rejected';

/** A skill is never its own evidence. What the agent did besides its steps still counts. */
function withoutGuidedMoves(trace: Trace, known: readonly KnownHabit[]): Trace {
  const guides = known.filter(({ name }) => trace.episode.guidedBy.includes(name));
  if (guides.length === 0) return trace;
  const guided = new Set(guides.flatMap(({ habit }) => habit.marks));
  const own = trace.moves.filter((move) => !guided.has(move.key));
  return withMoves(trace, own);
}

function proposeRoutines(
  routines: Routine[],
  preferences: Preference[],
  pitfalls: Pitfall[],
  traces: Trace[],
  scope: Scope,
): MinedProposal[] {
  const { voice } = scope;
  const names = nameRoutines(routines, voice);
  const written = routines.map((routine) => {
    const subject = routine.pattern.role === 'look' ? new Set() : subjectOf(routine, scope);
    const keys = new Set(routine.steps.map(({ key }) => key));
    const rules = [
      ...preferences
        .filter(({ topic }) => [...topic].some((term) => subject.has(term)))
        .map((preference) => preferenceRule(preference, voice)),
      ...pitfalls
        .filter(({ recoveries }) => meets(recoveries, RECURRING_BAR))
        .filter(({ recoveries }) => recoveries.some(({ failing }) => keys.has(failing.key)))
        .map((pitfall) => pitfallRule(pitfall, voice)),
    ];
    return { routine, proposal: writeRoutine(routine, names, rules, scope) };
  });

  const figures = replay(written, traces);
  return written.flatMap(({ routine, proposal }) => {
    const replay = figures.get(routine);
    // A routine that was found by a word of the request is nothing if that word does not hold.
    if (routine.pattern.cue && (replay?.trigger ?? 0) < 0.5) return [];
    return { ...proposal, evidence: { ...proposal.evidence, replay } };
  });
}

function retirements(pitfalls: Pitfall[], preferences: Preference[], scope: Scope): Retirement[] {
  const retire = (habitKey: string, reason: string) =>
    ({ origin: 'mined', action: 'retire', project: scope.project?.id, habitKey, reason }) as const;
  return [
    ...pitfalls.flatMap((it) => (it.lapsed ? retire(pitfallKey(it), 'it works again') : [])),
    ...preferences.flatMap((it) =>
      it.replacedBy ? retire(preferenceKey(it), `replaced by "${it.replacedBy}"`) : [],
    ),
  ];
}
