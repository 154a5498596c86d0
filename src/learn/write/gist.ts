import { SUBAGENT } from '../../episode/episode.ts';
import { share, tally, unique } from '../../text/tally.ts';
import { terms, words } from '../../text/tokens.ts';
import { type Goal, wellKnown } from '../actions/conventions.ts';
import { placeOfKey } from '../actions/places.ts';
import { roleOfTool, wordsOfKey } from '../actions/roles.ts';
import type { Move } from '../actions/trace.ts';
import { placeName } from '../routines/documents.ts';
import type { MinedStep } from '../routines/procedure.ts';
import type { Routine } from '../routines/routines.ts';
import { code, type Voice } from './voice.ts';

/** What a routine does: as words for its name, and as a phrase in the user's language. */
export interface Gist {
  name: string;
  text: string;
}

const GOAL_NAMES: Record<Goal | 'release', string> = {
  release: 'release new version',
  commit: 'commit changes',
  push: 'push changes',
  pull: 'pull latest changes',
  rebase: 'rebase branch',
  merge: 'merge branch',
  tag: 'tag release',
  openPullRequest: 'open pull request',
  mergePullRequest: 'merge pull request',
  investigateIssue: 'investigate issue',
  reviewPullRequest: 'review pull request',
  inspectPullRequest: 'inspect pull request',
  diagnoseCi: 'diagnose ci failure',
};

export type CheckKind = 'generate' | 'format' | 'lint' | 'typecheck' | 'test' | 'build' | 'check';

const CHECK_KINDS: [word: RegExp, kind: CheckKind][] = [
  [/gen(erate)?$|^render$/, 'generate'],
  [/^(\w*fmt|format|prettier|black|isort)$/, 'format'],
  [/^(\w*lint|clippy|vet|ruff|flake8|rubocop|biome|shellcheck)$/, 'lint'],
  [/^(tsc|type|typecheck|mypy|pyright)$/, 'typecheck'],
  [/tests?$|^(e2e|r?specs?|jest|mocha|phpunit|[tn]ox|playwright|cypress)$/, 'test'],
  [/build$|^compile$/, 'build'],
];

const RELEASING = /^git tag$| (publish|release create)$/;
const LEADING_VERB = /^(add|apply|close|comment|create|delete|deploy|edit|publish|send|update)$/;
const LONGEST_PHRASE = 6;
const WEIGHTIEST_FIRST = ['skill', 'effect', 'edit', 'check', 'look', 'aside'] as const;

export function gistOf(routine: Routine, voice: Voice): Gist {
  const { core, role, isToolWork } = routine.pattern;
  if (role === 'check') return checkGist(routine, voice);
  if (role === 'edit') return editGist(core, voice);
  if (role === 'skill') return chainGist(routine, voice);

  const own = actionGist(askedTool(routine) ?? core, voice);
  if (isToolWork && !actionName(core).includes(' ')) return sequenceGist(routine, voice);
  const goal = goalOf(routine);
  return goal ? goalGist(goal, routine, voice) : (phraseGist(routine) ?? own);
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
export function goalOf(routine: Routine): Goal | 'release' | undefined {
  const { core, role, cue, required } = routine.pattern;
  if (role === 'effect') {
    return required.some((key) => RELEASING.test(key)) ? 'release' : wellKnown(core);
  }
  // The same look serves many ends. The words that ask for it tell which, or else the next look.
  if (cue && phraseGist(routine)) return undefined;
  const readsDiff = ({ key, frequency }: MinedStep) =>
    wellKnown(key) === 'reviewPullRequest' && frequency >= 0.4;
  return routine.steps.some(readsDiff) ? 'reviewPullRequest' : wellKnown(core);
}

function goalGist(goal: Goal | 'release', { pattern, steps }: Routine, voice: Voice): Gist {
  const isOnTheWay = ({ key, role, step }: MinedStep) =>
    key !== pattern.core && role === 'effect' && !step.optional;
  const before = pattern.role === 'effect' && goal !== 'release' ? steps.filter(isOnTheWay) : [];
  return gistOfGoals([...before.flatMap(({ key }) => wellKnown(key) ?? []), goal], voice);
}

/** It is named for the last of them. */
function gistOfGoals(goals: (Goal | 'release')[], voice: Voice): Gist {
  const last = goals.at(-1) ?? 'commit';
  const name = last === 'push' && goals.length > 1 ? 'commit and push' : GOAL_NAMES[last];
  const phrases = goals.map((goal) => voice.say(goal));
  return { name, text: voice.list(phrases, 'and') };
}

/** The person's own words for a routine, if they make an order that can stand as a name. */
function phraseGist(routine: Routine): Gist | undefined {
  const [phrase = ''] = routine.pattern.isToolWork ? [] : usualPhrases(routine);
  if (!/^[a-z ]+ [a-z]+$/.test(phrase) || /^(i|it|the|can|could|why|what)\b/.test(phrase))
    return undefined;
  return { name: phrase, text: withAcronyms(phrase) };
}

const withAcronyms = (text: string) =>
  text.replace(/\b(pr|mr|ci|api)\b/g, (it) => it.toUpperCase());

/** The short ways in which the person asked for a routine more than once. */
export function usualPhrases({ asks }: Routine): string[] {
  const verbatim = asks.filter(({ text, trace }) => trace.origin.request.includes(text));
  const phrases = verbatim
    .map(({ text }) => text.toLowerCase().replace(/^(ok|okay|now|also|please|and) /, ''))
    .filter((text) => !text.startsWith('go ahead'))
    .filter(
      (text) => words(text).length <= LONGEST_PHRASE && /^[a-z\u00c0-\u9fff '-]{1,40}$/.test(text),
    );
  return tally(phrases).flatMap(([phrase, times]) => (times > 1 ? phrase : []));
}

/** What one action does, where nothing is known of the requests for it. */
export function gistOfAction(key: string, voice: Voice): Gist {
  const goal = wellKnown(key);
  if (goal) return { name: GOAL_NAMES[goal], text: voice.say(goal) };
  return key.startsWith('edit ') ? editGist(key, voice) : actionGist(key, voice);
}

/** What one run of steps does: its furthest well-known goal, or else its weightiest action. */
export function gistOfMoves(moves: Pick<Move, 'key' | 'role'>[], voice: Voice): Gist {
  const keysOf = (role: Move['role']) =>
    moves.filter((it) => it.role === role).map(({ key }) => key);
  const effects = keysOf('effect');
  if (effects.some((key) => RELEASING.test(key))) return gistOfGoals(['release'], voice);
  // A pull only prepares for the work.
  const goals = effects.flatMap((key) => wellKnown(key) ?? []).filter((goal) => goal !== 'pull');
  const isPushed = goals.at(-1) === 'push' && goals.includes('commit');
  if (goals.length > 0) return gistOfGoals(isPushed ? ['commit', 'push'] : goals.slice(-1), voice);
  const core = WEIGHTIEST_FIRST.flatMap((role) => keysOf(role).slice(-1))[0];
  return gistOfAction(core ?? '', voice);
}

/** An action's own words, verb first: `gh issue create` is "create issue". */
export function actionName(key: string): string {
  const parts = key.replace(/^mcp__/, '').split(/ |__/);
  const last = wordsOfKey(parts.at(-1) ?? key).filter(
    (word) => !/^(sh|py|[cm]?[jt]s|rb)$/.test(word),
  );
  if (last.length > 1 || unique(parts).length === 1) return last.join(' ');
  const isVerbLast = parts.length > 2 && LEADING_VERB.test(last[0] ?? '');
  return isVerbLast
    ? `${last[0]?.replace('comment', 'comment on')} ${parts.at(-2)}`
    : parts.join(' ');
}

function actionGist(key: string, voice: Voice): Gist {
  if (key.startsWith(SUBAGENT)) {
    const agent = key.slice(SUBAGENT.length);
    return { name: `delegate to ${agent}`, text: voice.say('delegate', { agent: code(agent) }) };
  }
  const name = actionName(key);
  const readsAsOrder = voice.language === 'en' && name !== key && name.includes(' ');
  const order = name.includes(' ') ? name : `run ${name}`;
  return {
    name: order,
    text: readsAsOrder ? withAcronyms(name) : voice.say('run', { command: code(key) }),
  };
}

export function checkKind({ key }: MinedStep): CheckKind {
  const kinds = wordsOfKey(key).map((word) => CHECK_KINDS.find(([kind]) => kind.test(word))?.[1]);
  return kinds.findLast(Boolean) ?? 'check';
}

function checkGist(routine: Routine, voice: Voice): Gist {
  const { area, isSecondary, pattern } = routine;
  const steps = routine.steps.filter(({ role }) => role === 'check');
  const commonest = steps.toSorted((a, b) => b.frequency - a.frequency).map(checkKind);
  const named: CheckKind[] = unique(commonest)
    .filter((kind) => kind !== 'check' && kind !== 'generate')
    .slice(0, 2);
  const all = unique(steps.map(checkKind));
  const kinds = all.length > 1 ? all.filter((kind) => kind !== 'check') : all;
  const name = kinds.filter((kind) => named.includes(kind));
  const checks = voice.list(
    kinds.map((kind) => voice.say(kind)),
    'and',
  );
  const text = voice.say('verify', { checks });
  const kind = name[0] ?? kinds[0];
  if (!isSecondary) return { name: name.length > 1 ? name.join(' and ') : `${kind} changes`, text };
  const isNameable = area !== undefined && !area.startsWith('*');
  return {
    name: isNameable
      ? `${kind} ${wordsOfKey(area).at(-1)}`
      : `run ${actionName(pattern.core).replace(/ run$/, '')}`,
    text,
  };
}

function editGist(key: string, voice: Voice): Gist {
  const path = placeOfKey(key);
  const text = voice.say(path.endsWith('/') ? 'updateIn' : 'update', { path: code(path) });
  const isDocs = path.endsWith('/') && /(^|\/)docs?\/./.test(path);
  const place = wordsOfKey(placeName(key)).join(' ');
  const isInstructions = /^(claude|agents|gemini)$/.test(place);
  const suffix = (isDocs && ' docs') || (isInstructions && ' md') || '';
  return { name: `update ${place}${suffix}`, text };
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

/** The words for what a routine does. */
export const subjectOf = (routine: Routine, voice: Voice) =>
  new Set(terms(`${gistOf(routine, voice).text} ${routine.pattern.core}`));
