import { skillName } from '../../skill/name.ts';
import type { TriggerEvent } from '../../skill/procedure.ts';
import type { Line, MinedProposal } from '../../skill/proposal.ts';
import {
  afterLearning,
  evidenceOf,
  idsOf,
  meets,
  RECURRING_BAR,
  ROUTINE_BAR,
  type Seen,
} from '../evidence.ts';
import type { Pitfall } from '../pitfalls/pitfalls.ts';
import type { Preference } from '../preferences/preferences.ts';
import { exampleOf } from '../routines/asking.ts';
import { habitKey, stepsOf } from '../routines/pattern.ts';
import type { MinedStep } from '../routines/procedure.ts';
import type { Contender } from '../routines/replay.ts';
import type { Routine } from '../routines/routines.ts';
import { prevailing, unique } from '../tally.ts';
import { contentOf, type Outline } from './content.ts';
import { describe, followsEdits, whenNot } from './description.ts';
import { actionName, gistOf, subjectOf } from './gist.ts';
import { type Rule, styleRules } from './message-style.ts';
import { pitfallRule } from './pitfall.ts';
import { preferenceRule } from './preference.ts';
import { reachOf, type Scope } from './scope.ts';
import { stepLine } from './step.ts';
import { capitalised, code, type Voice } from './voice.ts';

const MOST_RULES = 8;

/** The pitfalls and preferences that hold now. A routine leads with those that bear on it. */
interface Advice {
  pitfalls: Pitfall[];
  preferences: Preference[];
}

export function writeRoutines(routines: Routine[], advice: Advice, scope: Scope): Contender[] {
  const names = nameRoutines(routines, scope.voice);
  return routines.map((routine) => ({
    routine,
    proposal: writeRoutine(routine, names, adviceFor(routine, advice, scope.voice), scope),
  }));
}

function adviceFor(routine: Routine, { pitfalls, preferences }: Advice, voice: Voice): Rule[] {
  const subject = routine.pattern.role === 'look' ? new Set() : subjectOf(routine, voice);
  const keys = new Set(routine.pattern.order);
  return [
    ...preferences
      .filter(({ topic }) => [...topic].some((term) => subject.has(term)))
      .map((preference) => preferenceRule(preference, voice)),
    ...pitfalls
      .filter(({ recoveries }) => meets(recoveries, RECURRING_BAR))
      .filter(({ recoveries }) => recoveries.some(({ failing }) => keys.has(failing.key)))
      .map((pitfall) => pitfallRule(pitfall, voice)),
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
  rules: readonly Rule[],
  scope: Scope,
): MinedProposal {
  const { voice } = scope;
  const { pattern, runs, asks, steps, parameters } = routine;
  const evidence = evidenceOf(runs, ROUTINE_BAR);
  const later = new Set(afterLearning(runs, ROUTINE_BAR));
  evidence.requests = asks.map(exampleOf);
  evidence.counterRequests = routine.counterAsks.map(exampleOf);
  evidence.saved.repeatedRequests = asks.filter((ask) => later.has(ask.trace)).length;
  if (routine.coveredBy) evidence.lacks.push(`steps beyond what ${routine.coveredBy} does already`);

  const folders = steps.map(({ step }) => (step.kind === 'shell' ? step.folder : undefined));
  const folder = steps.length > 1 ? prevailing(folders, 1) : undefined;
  const outline: Outline = {
    description: describe(routine, scope),
    title: capitalised(gistOf(routine, voice).text),
    rules: [...folderRule(folder, runs, voice), ...rules, ...styleRules(steps, voice)]
      .filter((rule) => !rule.isGiven(scope.instructions))
      .map(({ text, episodes }) => ({ text, episodes }))
      .slice(0, MOST_RULES),
    steps: steps.map((step) => stepLine(folder ? withoutFolder(step) : step, parameters, voice)),
    afterwards: [changeLine(routine, voice), sequelLine(routine, voice)].flatMap((it) => it ?? []),
    whenNot: whenNot(routine, voice),
    procedure: {
      scope: reachOf(scope),
      triggers: { events: eventsOf(routine, names) },
      parameters,
      steps: steps.map(({ step }) => step),
    },
  };
  return {
    origin: 'mined',
    action: 'write',
    reason: `done ${runs.length} times`,
    name: names.get(routine) ?? '',
    kind: 'routine',
    project: scope.project?.id,
    habit: {
      key: habitKey(pattern),
      marks: unique([pattern.core, ...steps.map(({ key }) => key)]),
    },
    content: contentOf(outline, evidence, voice),
    evidence,
  };
}

function folderRule(folder: string | undefined, runs: Seen[], voice: Voice): Rule[] {
  if (!folder) return [];
  return [
    {
      text: voice.say('allFrom', { place: code(`${folder}/`) }),
      episodes: idsOf(runs),
      isGiven: () => false,
    },
  ];
}

const withoutFolder = (mined: MinedStep): MinedStep =>
  mined.step.kind === 'shell' ? { ...mined, step: { ...mined.step, folder: undefined } } : mined;

/** Editing is no step, but between looking into something and committing there is the work itself. */
function changeLine({ pattern, steps, runs, afterEdits }: Routine, voice: Voice): Line | undefined {
  const delivery = steps.findIndex(({ role }) => role === 'effect');
  const step =
    steps.slice(0, Math.max(delivery, 0)).findLastIndex(({ role }) => role === 'look') + 1;
  if (pattern.role !== 'look' || !afterEdits || step === 0) return undefined;
  return { text: voice.say('changeAfter', { step }), episodes: idsOf(runs) };
}

function sequelLine({ next, runs }: Routine, voice: Voice): Line | undefined {
  if (!next) return undefined;
  const gist = gistOf(next.routine, voice).text;
  const text = voice.say('next', { gist, times: next.times, runs: runs.length });
  return { text, episodes: idsOf(runs) };
}

function eventsOf(routine: Routine, names: ReadonlyMap<Routine, string>): TriggerEvent[] {
  const events: TriggerEvent[] = followsEdits(routine) ? [{ on: 'edit' }] : [];
  for (const [earlier, name] of names) {
    if (earlier.next?.routine === routine) events.push({ on: 'skill', name });
  }
  return events;
}
