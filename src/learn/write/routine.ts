import { skillName } from '../../skill/name.ts';
import type { TriggerEvent } from '../../skill/procedure.ts';
import type { Line, MinedProposal } from '../../skill/proposal.ts';
import { wellKnown } from '../actions/conventions.ts';
import { placeOfKey } from '../actions/places.ts';
import { afterLearning, evidenceOf, idsOf, ROUTINE_BAR, type Seen } from '../evidence.ts';
import { exampleOf } from '../routines/asking.ts';
import { habitKey, stepsOf } from '../routines/pattern.ts';
import type { MinedStep } from '../routines/procedure.ts';
import type { Routine } from '../routines/routines.ts';
import { prevailing, unique } from '../tally.ts';
import { contentOf, type Outline } from './content.ts';
import { actionName, gistOf, usualPhrases } from './gist.ts';
import { type Rule, styleRules } from './message-style.ts';
import { reachOf, type Scope } from './scope.ts';
import { areaText, shortForm, stepLine } from './step.ts';
import { capitalised, code, type Voice } from './voice.ts';

const MOST_RULES = 8;
const MOST_COMMANDS_DESCRIBED = 4;
const ASKED = 0.3;
const USUALLY = 0.5;

/** Names for routines. Siblings that end in the same action are told apart by another step. */
export function nameRoutines(routines: readonly Routine[], voice: Voice): Map<Routine, string> {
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

/** `rules` are the preferences and pitfalls that bear on this routine. */
export function writeRoutine(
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
  if (routine.coveredBy) evidence.lacks.push(`a need of its own: ${routine.coveredBy} does this`);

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
    afterwards: sequelLine(routine, voice),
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

const isAsked = ({ asks, runs }: Routine) =>
  asks.length >= Math.min(ROUTINE_BAR.episodes * 2, ASKED * runs.length);

const isUnasked = (routine: Routine) => routine.asks.length < USUALLY * routine.runs.length;

/** Only what keeps the work sound follows from an edit. A push is for the person to ask for. */
const followsEdits = ({ pattern, afterEdits, ...routine }: Routine) =>
  (pattern.role === 'check' || (pattern.role === 'edit' && afterEdits)) &&
  routine.asks.length < USUALLY * routine.runs.length;

function describe(routine: Routine, { voice, project }: Scope): string {
  const gist = gistOf(routine, voice).text;
  const what = voice.say(project ? 'doneIn' : 'done', { gist, project: project?.name ?? '' });
  const commands = routine.steps
    .filter(
      ({ step, key }) => (step.kind === 'shell' || step.kind === 'tool') && !gist.includes(key),
    )
    .toSorted(
      (a, b) => Number(b.key === routine.pattern.core) - Number(a.key === routine.pattern.core),
    )
    .filter(({ step, role }) => role !== 'aside' && (!step.optional || role === 'check'))
    .map(({ step }) => code(shortForm(step)));
  const listed = unique(commands).slice(0, MOST_COMMANDS_DESCRIBED);
  const how = listed.length ? voice.say('runs', { commands: voice.list(listed) }) : undefined;
  return voice.sentences(capitalised(what), ...occasions(routine, voice), how);
}

function occasions(routine: Routine, voice: Voice): string[] {
  const { role, core } = routine.pattern;
  const said: string[] = [];
  if (followsEdits(routine)) {
    const anywhere = voice.say(role === 'edit' ? 'useWhenAffected' : 'useAfterEdits');
    said.push(
      routine.area
        ? voice.say('useAfterEditsIn', { area: areaText(routine.area, voice) })
        : anywhere,
    );
  }
  if (role === 'skill') said.push(voice.say('useToFinish'));
  if (isAsked(routine) || wellKnown(core)) {
    const quotes = usualPhrases(routine).map((text) => voice.say('quoted', { text }));
    const phrases = voice.list(quotes.slice(0, 3), 'or');
    said.push(voice.say(phrases ? 'useWhenSaid' : 'useWhenAsked', { phrases }));
  }
  return said.length ? said : [voice.say('useWhenNeeded')];
}

function sequelLine({ next, runs }: Routine, voice: Voice): Line | undefined {
  if (!next) return undefined;
  const gist = gistOf(next.routine, voice).text;
  const text = voice.say('next', { gist, times: next.times, runs: runs.length });
  return { text, episodes: idsOf(runs) };
}

function whenNot(routine: Routine, voice: Voice): string[] {
  const { role, core } = routine.pattern;
  if (role === 'check')
    return [
      routine.area
        ? voice.say('notOutsideArea', { area: areaText(routine.area, voice) })
        : voice.say('notWithoutCode'),
    ];
  if (role === 'edit' && followsEdits(routine)) {
    return [voice.say('notUnaffected', { path: code(placeOfKey(core)) })];
  }
  const mayBeUnasked = isUnasked(routine) && !routine.pattern.isToolWork;
  return [voice.say(mayBeUnasked ? 'notHeldOff' : 'notUnasked')];
}

function eventsOf(routine: Routine, names: ReadonlyMap<Routine, string>): TriggerEvent[] {
  const events: TriggerEvent[] = followsEdits(routine) ? [{ on: 'edit' }] : [];
  for (const [earlier, name] of names) {
    if (earlier.next?.routine === routine) events.push({ on: 'skill', name });
  }
  return events;
}
