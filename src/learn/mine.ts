import { type Episode, RUNNER } from '../episode/episode.ts';
import type { Proposal, Retirement } from '../skill/proposal.ts';
import { isKept } from '../skill/skill.ts';
import { type Trace, traceHistory } from './actions/trace.ts';
import { withinBudget } from './budget.ts';
import { deliveriesIn } from './documents/deliveries.ts';
import { writeDocuments } from './documents/documents.ts';
import { withDrift } from './drift/drift.ts';
import { withFeedback } from './drift/feedback.ts';
import {
  habitsInUse,
  type KnownHabit,
  unguidedDeliveries,
  withoutCorrections,
  withoutGuidedMoves,
  withoutLoads,
} from './guided.ts';
import { findPitfalls, type Pitfall } from './pitfalls/pitfalls.ts';
import { pitfallKey } from './pitfalls/remedy.ts';
import { findPreferences, type Preference, preferenceKey } from './preferences/preferences.ts';
import type { Correction } from './profile/profile.ts';
import type { Trait } from './profile/trait.ts';
import { replayed } from './routines/replay.ts';
import { findRoutines, type Routine } from './routines/routines.ts';
import { factorOut } from './routines/sub-routines.ts';
import { subjectTermsOf } from './write/gist.ts';
import { writePitfalls } from './write/pitfall.ts';
import { writePreferences } from './write/preference.ts';
import { writeRoutines } from './write/routine.ts';
import type { Scope } from './write/scope.ts';
import { voiceForRequests } from './write/voice.ts';

interface MiningInput extends Omit<Scope, 'voice' | 'existing'> {
  existing?: Scope['existing'];
  /** The project's recent episodes, oldest first. */
  episodes: readonly Episode[];
  known: readonly KnownHabit[];
  /** What holds in this project. */
  profile?: Trait[];
  feedback?: Correction[];
}

/** Finds the habits in one project's episodes. It needs no model, no disk and no clock. */
export function mine(input: MiningInput): Proposal[] {
  const { episodes: all, known, existing = [], profile = [], feedback = [], ...given } = input;
  // All that happens in a run happens because its skill says so.
  const episodes = withFeedback(all, feedback).filter(({ host }) => host !== RUNNER);
  const typed = episodes.flatMap((episode) => episode.request || []);
  const scope = { ...given, existing, voice: voiceForRequests(typed) };
  const knownKeys = new Set(known.map(({ habit }) => habit.key));
  const inUse = habitsInUse(episodes, known);

  const history = traceHistory(episodes);
  const worthCopying = history.traces.filter(isWorthCopying).map((it) => withoutLoads(it, known));
  const withoutGuided = (trace: Trace) => withoutGuidedMoves(trace, known);
  const traces = withoutCorrections(worthCopying, known).map(withoutGuided);
  const routines = findRoutines(traces, inUse);
  const pitfalls = findPitfalls(history);
  const subjects = routines.map((routine) => subjectTermsOf(routine, scope.voice));
  const preferences = findPreferences(episodes, subjects);

  const advice = {
    pitfalls: pitfalls.filter((pitfall) => !pitfall.lapsed),
    preferences: preferences.filter((preference) => !preference.replacedBy),
  };
  const propose = (found: Routine[], within: Trace[]) =>
    replayed(writeRoutines(found, within, advice, scope), within);
  const current = withDrift(propose(routines, traces), {
    traces: worthCopying,
    kept: known.filter(isKept).map(({ habit }) => habit),
    withoutGuided,
    mineRoutines: (recent) => propose(findRoutines(recent, inUse), recent),
  });
  const proposals = [
    ...factorOut(current),
    ...writeDocuments(unguidedDeliveries(deliveriesIn(episodes), known), profile, scope),
    ...writePitfalls(advice.pitfalls, scope),
    ...writePreferences(advice.preferences, scope),
  ];
  return [
    ...(scope.project ? withinBudget(proposals, known) : proposals),
    ...retirements(pitfalls, preferences, scope).filter(({ habitKey }) => knownKeys.has(habitKey)),
  ];
}

const isWorthCopying = ({ episode }: Trace) =>
  episode.outcome !== 'failed' && episode.outcome !== 'rejected';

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
