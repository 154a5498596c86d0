import { unique } from '../../text/tally.ts';
import { wellKnown } from '../actions/conventions.ts';
import { placeOfKey } from '../actions/places.ts';
import { ROUTINE_BAR } from '../evidence.ts';
import type { MinedStep } from '../routines/procedure.ts';
import type { Routine } from '../routines/routines.ts';
import { gistOf, usualPhrases } from './gist.ts';
import type { Scope } from './scope.ts';
import { areaText, shortForm } from './step.ts';
import { capitalised, code, type Voice } from './voice.ts';

const MOST_COMMANDS_DESCRIBED = 4;
const ASKED = 0.3;
const USUALLY = 0.5;

const isAsked = ({ asks, runs }: Routine) =>
  asks.length >= Math.min(ROUTINE_BAR.episodes * 2, ASKED * runs.length);

const isUnasked = (routine: Routine) => routine.asks.length < USUALLY * routine.runs.length;

/** Only what keeps the work sound follows from an edit. A push is for the person to ask for. */
export const followsEdits = ({ pattern, afterEdits, ...routine }: Routine) =>
  (pattern.role === 'check' || (pattern.role === 'edit' && afterEdits)) &&
  routine.asks.length < USUALLY * routine.runs.length;

export function describe(routine: Routine, { voice, project }: Scope): string {
  const gist = gistOf(routine, voice).text;
  const what = voice.say(project ? 'doneIn' : 'done', { gist, project: project?.name ?? '' });
  const isTelling = ({ step, role, key }: MinedStep) =>
    (step.kind === 'shell' || step.kind === 'tool') &&
    role !== 'aside' &&
    role !== 'setup' &&
    !gist.includes(key) &&
    (!step.optional || role === 'check');
  const telling = routine.steps.filter(isTelling);
  const commonest = telling
    .toSorted((a, b) => b.frequency - a.frequency)
    .slice(0, MOST_COMMANDS_DESCRIBED);
  const listed = unique(
    telling.filter((it) => commonest.includes(it)).map(({ step }) => code(shortForm(step))),
  );
  const how = listed.length ? voice.say('runs', { commands: voice.list(listed) }) : undefined;
  return voice.sentences(capitalised(what), ...occasions(routine, voice), how);
}

function occasions(routine: Routine, voice: Voice): string[] {
  const { role, core } = routine.pattern;
  const said: string[] = [];
  if (followsEdits(routine)) {
    const checkOccasion = routine.isSecondary ? 'useWhenItApplies' : 'useAfterEdits';
    const anywhere = voice.say(role === 'edit' ? 'useWhenAffected' : checkOccasion);
    said.push(
      routine.area
        ? voice.say('useAfterEditsIn', { area: areaText(routine.area, voice) })
        : anywhere,
    );
  } else if (role === 'effect' && routine.afterEdits && isUnasked(routine) && !wellKnown(core)) {
    said.push(voice.say('usuallyAfterEdits'));
  }
  if (role === 'skill') said.push(voice.say('useToFinish'));
  if (isAsked(routine) || wellKnown(core)) {
    const quotes = usualPhrases(routine).map((text) => voice.say('quoted', { text }));
    const phrases = voice.list(quotes.slice(0, 3), 'or');
    said.push(voice.say(phrases ? 'useWhenSaid' : 'useWhenAsked', { phrases }));
  }
  return said.length ? said : [voice.say('useWhenNeeded')];
}

export function whenNot(routine: Routine, voice: Voice): string[] {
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
