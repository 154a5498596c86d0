import { SUBAGENT } from '../../episode/episode.ts';
import { unique } from '../../text/tally.ts';
import { type Goal, knownGoal } from '../actions/conventions.ts';
import { placeName, placeOfKey } from '../actions/places.ts';
import { wordsOfKey } from '../actions/roles.ts';
import type { Move } from '../actions/trace.ts';
import { code, type Voice } from './voice.ts';

/** What some work does: as words for its name, and as a phrase in the user's language. */
export interface Gist {
  name: string;
  text: string;
}

/** A release is no one action: it is known by any step that tags or publishes. */
export type RoutineGoal = Goal | 'release';

const GOAL_NAMES: Record<RoutineGoal, string> = {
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

const RELEASING = /^git tag$| (publish|release create)$/;
const VERB = /^(add|apply|close|comment|create|delete|deploy|edit|publish|send|update)$/;
const SCRIPT_EXTENSION = /^(sh|py|[cm]?[jt]s|rb)$/;
const WEIGHTIEST_FIRST = ['skill', 'effect', 'edit', 'check', 'look', 'aside'] as const;

export const releases = (key: string) => RELEASING.test(key);

export const withAcronyms = (text: string) =>
  text.replace(/\b(pr|mr|ci|api)\b/g, (it) => it.toUpperCase());

/** It is named for the last of them. */
export function gistOfGoals(goals: RoutineGoal[], voice: Voice): Gist {
  const last = goals.at(-1) ?? 'commit';
  const name = last === 'push' && goals.length > 1 ? 'commit and push' : GOAL_NAMES[last];
  const phrases = goals.map((goal) => voice.say(goal));
  return { name, text: voice.list(phrases, 'and') };
}

/** What one action does, where nothing is known of the requests for it. */
export function gistOfAction(key: string, voice: Voice): Gist {
  const goal = knownGoal(key);
  if (goal) return { name: GOAL_NAMES[goal], text: voice.say(goal) };
  return key.startsWith('edit ') ? editGist(key, voice) : actionGist(key, voice);
}

/** What one run of steps does: its furthest well-known goal, or else its weightiest action. */
export function gistOfMoves(moves: Pick<Move, 'key' | 'role'>[], voice: Voice): Gist {
  const keysOf = (role: Move['role']) =>
    moves.filter((it) => it.role === role).map(({ key }) => key);
  const effects = keysOf('effect');
  if (effects.some(releases)) return gistOfGoals(['release'], voice);
  // A pull only prepares for the work.
  const goals = effects.flatMap((key) => knownGoal(key) ?? []).filter((goal) => goal !== 'pull');
  const isPushed = goals.at(-1) === 'push' && goals.includes('commit');
  if (goals.length > 0) return gistOfGoals(isPushed ? ['commit', 'push'] : goals.slice(-1), voice);
  const core = WEIGHTIEST_FIRST.flatMap((role) => keysOf(role).slice(-1))[0];
  return gistOfAction(core ?? '', voice);
}

/** An action's own words, verb first: `gh issue create` is "create issue". */
export function actionName(key: string): string {
  const parts = key.replace(/^mcp__/, '').split(/ |__/);
  const last = wordsOfKey(parts.at(-1) ?? key).filter((word) => !SCRIPT_EXTENSION.test(word));
  if (last.length > 1 || unique(parts).length === 1) return last.join(' ');
  const [verb = ''] = last;
  if (parts.length <= 2 || !VERB.test(verb)) return parts.join(' ');
  return `${verb.replace('comment', 'comment on')} ${parts.at(-2)}`;
}

export function actionGist(key: string, voice: Voice): Gist {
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

export function editGist(key: string, voice: Voice): Gist {
  const path = placeOfKey(key);
  const text = voice.say(path.endsWith('/') ? 'updateIn' : 'update', { path: code(path) });
  const isDocs = path.endsWith('/') && /(^|\/)docs?\/./.test(path);
  const place = wordsOfKey(placeName(key)).join(' ');
  const isInstructions = /^(claude|agents|gemini)$/.test(place);
  const suffix = (isDocs && ' docs') || (isInstructions && ' md') || '';
  return { name: `update ${place}${suffix}`, text };
}
