import { share, tally, unique } from '../../text/tally.ts';
import { terms, words } from '../../text/tokens.ts';
import { knownGoal } from '../actions/conventions.ts';
import { roleOfTool } from '../actions/roles.ts';
import type { MinedStep } from '../routines/procedure.ts';
import type { Routine } from '../routines/routines.ts';
import {
  actionGist,
  actionName,
  editGist,
  type Gist,
  gistOfGoals,
  type RoutineGoal,
  releases,
  withAcronyms,
} from './action-gist.ts';
import { checkGist } from './check-gist.ts';
import { code, type Voice } from './voice.ts';

const LONGEST_PHRASE = 6;
const PLAIN_PHRASE = /^[a-z\u00c0-\u9fff '-]{1,40}$/;
const NO_ORDER = /^(i|it|the|can|could|why|what)\b/;

export function gistOf(routine: Routine, voice: Voice): Gist {
  const { core, role, isToolWork } = routine.pattern;
  if (role === 'check') return checkGist(routine, voice);
  if (role === 'edit') return editGist(core, voice);
  if (role === 'skill') return chainGist(routine, voice);

  if (isToolWork && !actionName(core).includes(' ')) return sequenceGist(routine, voice);
  const goal = goalOf(routine);
  if (goal) return goalGist(goal, routine, voice);
  return phraseGist(routine) ?? actionGist(askedTool(routine) ?? core, voice);
}

/** The tool that most requests name, where that is not the core: a refund may end in a receipt. */
function askedTool({ pattern, asks }: Routine): string | undefined {
  if (!pattern.isToolWork) return undefined;
  const isAsked = (key: string) => {
    const named = terms(actionName(key));
    return share(asks, ({ trace }) => named.every((term) => trace.terms.has(term))) > 0.5;
  };
  const effects = pattern.required.filter((key) => roleOfTool(key) === 'effect');
  const asked = effects.filter((key) => actionName(key).includes(' ') && isAsked(key));
  return asked.includes(pattern.core) ? undefined : asked.at(-1);
}

/** The well-known thing that a routine is for, if it is one. */
export function goalOf(routine: Routine): RoutineGoal | undefined {
  const { core, role, cue, required } = routine.pattern;
  if (role === 'effect') {
    return required.some(releases) ? 'release' : knownGoal(core);
  }
  // One look, like `gh pr view`, has many goals. The request says which, or else the other steps.
  if (cue && phraseGist(routine)) return undefined;
  const readsDiff = ({ key, frequency }: MinedStep) =>
    knownGoal(key) === 'reviewPullRequest' && frequency >= 0.4;
  return routine.steps.some(readsDiff) ? 'reviewPullRequest' : knownGoal(core);
}

function goalGist(goal: RoutineGoal, { pattern, steps }: Routine, voice: Voice): Gist {
  const isOnTheWay = ({ key, role, step }: MinedStep) =>
    key !== pattern.core && role === 'effect' && !step.optional;
  const before = pattern.role === 'effect' && goal !== 'release' ? steps.filter(isOnTheWay) : [];
  return gistOfGoals([...before.flatMap(({ key }) => knownGoal(key) ?? []), goal], voice);
}

/** The person's own words for a routine, if they make an order that can stand as a name. */
function phraseGist(routine: Routine): Gist | undefined {
  const [phrase = ''] = routine.pattern.isToolWork ? [] : usualPhrases(routine);
  if (!/^[a-z ]+ [a-z]+$/.test(phrase) || NO_ORDER.test(phrase)) return undefined;
  return { name: phrase, text: withAcronyms(phrase) };
}

/** The short ways in which the person asked for a routine more than once. */
export function usualPhrases({ asks }: Routine): string[] {
  const verbatim = asks.filter(({ text, trace }) => trace.origin.request.includes(text));
  const phrases = verbatim
    .map(({ text }) => text.toLowerCase().replace(/^(ok|okay|now|also|please|and) /, ''))
    .filter((text) => !text.startsWith('go ahead'))
    .filter((text) => words(text).length <= LONGEST_PHRASE && PLAIN_PHRASE.test(text));
  return tally(phrases).flatMap(([phrase, times]) => (times > 1 ? phrase : []));
}

/** A tool with a one-word name says too little alone, so the steps after it help. */
function sequenceGist({ pattern, steps }: Routine, voice: Voice): Gist {
  const keys = steps.filter(({ step }) => !step.optional && !step.repeats).map(({ key }) => key);
  const at = keys.lastIndexOf(pattern.core);
  const pair = unique(
    at === keys.length - 1 ? [keys[0] ?? '', pattern.core] : [pattern.core, keys.at(-1) ?? ''],
  );
  const tool = voice.list(pair.map(code), 'inOrder');
  return { name: pair.map(actionName).join(' and '), text: voice.say('call', { tool }) };
}

function chainGist({ steps }: Routine, voice: Voice): Gist {
  const required = steps.filter(({ step }) => !step.optional).map(({ key }) => key);
  const name = required.slice(0, 2).map((key) => key.replace(/^\/(.*:)?/, ''));
  const command = voice.list(required.map(code), 'inOrder');
  return { name: name.join(' then '), text: voice.say('run', { command }) };
}

/** The terms for what a routine does. */
export const subjectTermsOf = (routine: Routine, voice: Voice) =>
  new Set(terms(`${gistOf(routine, voice).text} ${routine.pattern.core}`));
