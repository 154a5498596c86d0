import { skillName } from '../../skill/name.ts';
import type { TriggerEvent } from '../../skill/procedure.ts';
import type { Evidence, MinedProposal } from '../../skill/proposal.ts';
import { count, unique } from '../../text/tally.ts';
import type { Trace } from '../actions/trace.ts';
import {
  afterLearning,
  datesOf,
  evidenceOf,
  meets,
  RECURRING_BAR,
  ROUTINE_BAR,
} from '../evidence.ts';
import { coveringSkill } from '../existing.ts';
import type { Pitfall } from '../pitfalls/pitfalls.ts';
import type { Preference } from '../preferences/preferences.ts';
import { filesIn } from '../routines/areas.ts';
import { exampleOf } from '../routines/asking.ts';
import { occasionsAmong } from '../routines/occasions.ts';
import { habitKey, stepsOf } from '../routines/pattern.ts';
import type { WrittenRoutine } from '../routines/replay.ts';
import type { Routine } from '../routines/routines.ts';
import { actionName } from './action-gist.ts';
import { contentOf } from './content.ts';
import { followsEdits } from './description.ts';
import { gistOf, subjectTermsOf } from './gist.ts';
import { intentsOf } from './intents.ts';
import { pitfallRule } from './pitfall.ts';
import { preferenceRule } from './preference.ts';
import { differencesFrom, outlineOf } from './routine-outline.ts';
import type { Rule } from './rule.ts';
import type { Scope } from './scope.ts';
import type { Voice } from './voice.ts';

/** The pitfalls and preferences that hold now. A routine leads with those that bear on it. */
interface Advice {
  pitfalls: Pitfall[];
  preferences: Preference[];
}

export function writeRoutines(
  routines: Routine[],
  traces: readonly Trace[],
  advice: Advice,
  scope: Scope,
): WrittenRoutine[] {
  const names = nameRoutines(routines, scope.voice);
  const occasionsOf = occasionsAmong(names, traces);
  return routines.map((routine) => {
    const proposal = writeRoutine(routine, names, adviceFor(routine, advice, scope.voice), scope);
    proposal.evidence.occasions = occasionsOf(routine);
    return { routine, proposal };
  });
}

function adviceFor(routine: Routine, { pitfalls, preferences }: Advice, voice: Voice): Rule[] {
  const subject = routine.pattern.role === 'look' ? new Set() : subjectTermsOf(routine, voice);
  const keys = new Set(routine.pattern.order);
  const isOnSubject = ({ topic }: Preference) => [...topic].some((term) => subject.has(term));
  const isOnTheWay = ({ recoveries }: Pitfall) =>
    meets(recoveries, RECURRING_BAR) && recoveries.some(({ failing }) => keys.has(failing.key));
  return [
    ...preferences.filter(isOnSubject).map((preference) => preferenceRule(preference, voice)),
    ...pitfalls.filter(isOnTheWay).map((pitfall) => pitfallRule(pitfall, voice)),
  ];
}

/** Names for routines. Siblings that end in the same action are told apart by another step. */
function nameRoutines(routines: readonly Routine[], voice: Voice): Map<Routine, string> {
  const names = new Map<Routine, string>();
  for (const routine of routines) {
    const { name } = gistOf(routine, voice);
    const { core } = routine.pattern;
    const others = stepsOf(routine.pattern)
      .filter((key) => key !== core)
      .map(actionName);
    const choices = [name, ...others.map((other) => `${name} with ${other}`), `${name} directly`];
    const taken = new Set(names.values());
    const free = choices.map(skillName).find((choice) => !taken.has(choice));
    names.set(routine, free ?? skillName(`${name} ${names.size + 1}`));
  }
  return names;
}

function writeRoutine(
  routine: Routine,
  names: ReadonlyMap<Routine, string>,
  advice: readonly Rule[],
  scope: Scope,
): MinedProposal {
  const { pattern, runs } = routine;
  const base = coveringSkill(routine, gistOf(routine, scope.voice).name, scope.existing);
  const whole = outlineOf(routine, advice, scope, base);
  whole.procedure.triggers = {
    intents: intentsOf(routine),
    events: eventsOf(routine, names),
    files: filesIn(routine.area),
  };
  const outline = base ? differencesFrom(base, whole, routine, scope.voice) : whole;

  const evidence = routineEvidence(routine);
  const twin = outline ? routine.coveredBy : base?.name;
  if (twin) evidence.lacks.push(`steps beyond what ${twin} does already`);
  return {
    origin: 'mined',
    action: 'write',
    reason: `done ${runs.length} times`,
    name: names.get(routine) ?? '',
    kind: 'routine',
    project: scope.project?.id,
    habit: { key: habitKey(pattern), marks: unique([pattern.core, ...pattern.order]) },
    content: contentOf(outline ?? whole, evidence, scope.voice),
    evidence,
  };
}

function routineEvidence({ runs, steps, asks, counterAsks }: Routine): Evidence {
  const later = new Set(afterLearning(runs, ROUTINE_BAR));
  return {
    ...evidenceOf(runs, ROUTINE_BAR),
    dates: datesOf(runs),
    frequencies: Object.fromEntries(steps.map(({ step, frequency }) => [step.id, frequency])),
    requests: asks.map(exampleOf),
    counterRequests: counterAsks.map(exampleOf),
    saved: { failedCalls: 0, repeatedRequests: count(asks, (ask) => later.has(ask.trace)) },
  };
}

function eventsOf(routine: Routine, names: ReadonlyMap<Routine, string>): TriggerEvent[] {
  const events: TriggerEvent[] = followsEdits(routine) ? [{ on: 'edit' }] : [];
  for (const [earlier, name] of names) {
    if (earlier.next?.routine === routine) events.push({ on: 'skill', name });
  }
  return events;
}
