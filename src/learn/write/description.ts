import { unique } from '../../text/tally.ts';
import { knownGoal } from '../actions/conventions.ts';
import { placeOfKey } from '../actions/places.ts';
import { shortForm } from '../actions/short-form.ts';
import { ROUTINE_BAR } from '../evidence.ts';
import type { MinedStep } from '../routines/procedure.ts';
import type { Routine } from '../routines/routines.ts';
import { gistOf, usualPhrases } from './gist.ts';
import type { Scope } from './scope.ts';
import { areaText } from './step.ts';
import { capitalised, code, type Voice } from './voice.ts';

const MOST_COMMANDS_DESCRIBED = 4;
const MOST_PHRASES_QUOTED = 3;
/** The share of a routine's runs that must have been asked for. */
const ASKED = 0.3;
const USUALLY = 0.5;

const isAsked = ({ asks, runs }: Routine) =>
  asks.length >= Math.min(ROUTINE_BAR.episodes * 2, ASKED * runs.length);

const isMostlyUnasked = ({ asks, runs }: Routine) => asks.length < USUALLY * runs.length;

/** Only what keeps the work sound follows from an edit. A push is for the person to ask for. */
export function followsEdits(routine: Routine): boolean {
  const { role } = routine.pattern;
  return (role === 'check' || (role === 'edit' && routine.afterEdits)) && isMostlyUnasked(routine);
}

export function describe(routine: Routine, { voice, project }: Scope): string {
  const gist = gistOf(routine, voice).text;
  const what = voice.say(project ? 'doneIn' : 'done', { gist, project: project?.name ?? '' });
  const listed = mainCommands(routine, gist).map(code);
  const how = listed.length ? voice.say('runs', { commands: voice.list(listed) }) : undefined;
  return voice.sentences(capitalised(what), ...whenToUse(routine, voice), how);
}

/** The commonest commands and tools that the gist does not name, in the order of the steps. */
function mainCommands({ steps }: Routine, gist: string): string[] {
  const isMain = ({ step, role, key }: MinedStep) =>
    (step.kind === 'shell' || step.kind === 'tool') &&
    role !== 'aside' &&
    role !== 'setup' &&
    !gist.includes(key) &&
    (!step.optional || role === 'check');
  const commonest = steps
    .filter(isMain)
    .sort((a, b) => b.frequency - a.frequency)
    .slice(0, MOST_COMMANDS_DESCRIBED);
  return unique(steps.filter((it) => commonest.includes(it)).map(({ step }) => shortForm(step)));
}

function whenToUse(routine: Routine, voice: Voice): string[] {
  const { role, core } = routine.pattern;
  const said: string[] = [];
  if (followsEdits(routine)) said.push(afterWhichEdits(routine, voice));
  if (role === 'effect' && routine.afterEdits && isMostlyUnasked(routine) && !knownGoal(core)) {
    said.push(voice.say('usuallyAfterEdits'));
  }
  if (role === 'skill') said.push(voice.say('useToFinish'));
  if (isAsked(routine) || knownGoal(core)) {
    const quotes = usualPhrases(routine).map((text) => voice.say('quoted', { text }));
    const phrases = voice.list(quotes.slice(0, MOST_PHRASES_QUOTED), 'or');
    said.push(voice.say(phrases ? 'useWhenSaid' : 'useWhenAsked', { phrases }));
  }
  return said.length ? said : [voice.say('useWhenNeeded')];
}

function afterWhichEdits({ area, pattern, isSecondary }: Routine, voice: Voice): string {
  if (area) return voice.say('useAfterEditsIn', { area: areaText(area, voice) });
  if (pattern.role === 'edit') return voice.say('useWhenAffected');
  return voice.say(isSecondary ? 'useWhenItApplies' : 'useAfterEdits');
}

export function whenNot(routine: Routine, voice: Voice): string {
  const { area, pattern } = routine;
  if (area) return voice.say('notOutsideArea', { area: areaText(area, voice) });
  if (pattern.role === 'check') return voice.say('notWithoutCode');
  if (followsEdits(routine)) {
    return voice.say('notUnaffected', { path: code(placeOfKey(pattern.core)) });
  }
  return voice.say(isMostlyUnasked(routine) && !pattern.isToolWork ? 'notHeldOff' : 'notUnasked');
}
