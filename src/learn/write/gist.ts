import { words } from '../../text/tokens.ts';
import { wordsOfKey } from '../actions/trace.ts';
import { placeName } from '../routines/documents.ts';
import type { MinedStep } from '../routines/procedure.ts';
import type { Routine } from '../routines/routines.ts';
import { tally, unique } from '../tally.ts';
import type { Phrase } from './phrases.ts';
import { code, type Voice } from './voice.ts';

/** What a routine does: as words for its name, and as a phrase in the user's language. */
export interface Gist {
  name: string;
  text: string;
}

/** Actions whose own words are not what people call them. */
const WELL_KNOWN: [key: RegExp, name: string, phrase: Phrase][] = [
  [/^git commit$/, 'commit changes', 'commit'],
  [/^git push$/, 'push changes', 'push'],
  [/^git pull$/, 'pull latest changes', 'pull'],
  [/^git rebase$/, 'rebase branch', 'rebase'],
  [/^git merge$/, 'merge branch', 'merge'],
  [/^git tag$/, 'tag release', 'tag'],
  [/ [pm]r create$|create_(pull|merge)_request$/, 'open pull request', 'openPullRequest'],
  [/ [pm]r merge$|merge_pull_request$/, 'merge pull request', 'mergePullRequest'],
  [/^gh run view$|^glab ci trace$/, 'diagnose ci failure', 'diagnoseCi'],
];

const CHECK_KINDS: [word: RegExp, kind: Phrase][] = [
  [/gen(erate)?$/, 'generate'],
  [/^(\w*fmt|format|prettier|black|isort)$/, 'format'],
  [/^(\w*lint|clippy|vet|ruff|flake8|rubocop|biome)$/, 'lint'],
  [/^(tsc|type|typecheck|mypy|pyright)$/, 'typecheck'],
  [/tests?$|^(e2e|r?specs?|jest|mocha|phpunit|[tn]ox|playwright|cypress)$/, 'test'],
  [/build$|^compile$/, 'build'],
];

const LEADING_VERB = /^(add|apply|close|comment|create|delete|deploy|edit|publish|send|update)$/;
const LONGEST_PHRASE = 6;

export function gistOf(routine: Routine, voice: Voice): Gist {
  const { core, role } = routine.pattern;
  if (role === 'check') return checkGist(routine, voice);
  if (role === 'edit') return editGist(core, voice);
  if (role === 'skill') return chainGist(routine, voice);

  const known = wellKnown(core, voice);
  if (known) {
    const before = routine.steps.filter(({ key, step }) => key !== core && !step.optional);
    const texts = before.flatMap(({ key }) => wellKnown(key, voice)?.text ?? []);
    const name = core === 'git push' && texts.length ? 'commit and push' : known.name;
    return { name, text: voice.list([...texts, known.text], 'and') };
  }
  const [phrase] = usualPhrases(routine);
  const own = actionGist(core, voice);
  // A look says nothing of its purpose, so there the person's own words name the routine.
  if (role !== 'look' || !phrase || !/^[a-z ]+ [a-z]+$/.test(phrase)) return own;
  return { name: phrase, text: phrase };
}

/** The short ways in which the person asked for a routine more than once. */
export function usualPhrases({ asks }: Routine): string[] {
  const short = asks.map(({ text }) => words(text)).filter((it) => it.length <= LONGEST_PHRASE);
  const phrases = tally(short.map((it) => it.join(' ').replace(/^(ok|okay|now|also|please) /, '')));
  return phrases.flatMap(([phrase, times]) => (times > 1 && !/\d/.test(phrase) ? phrase : []));
}

/** What one action does, where nothing is known of the requests for it. */
export const gistOfAction = (key: string, voice: Voice) =>
  key.startsWith('edit ')
    ? editGist(key, voice)
    : (wellKnown(key, voice) ?? actionGist(key, voice));

function wellKnown(key: string, voice: Voice): Gist | undefined {
  const [, name, phrase] = WELL_KNOWN.find(([pattern]) => pattern.test(key)) ?? [];
  return name && phrase ? { name, text: voice.say(phrase) } : undefined;
}

/** An action's own words, verb first: `gh issue create` is "create issue". */
export function actionName(key: string): string {
  const parts = key.replace(/^mcp__/, '').split(/ |__/);
  const last = wordsOfKey(parts.at(-1) ?? key).filter(
    (word) => !/^(sh|py|[cm]?[jt]s|rb)$/.test(word),
  );
  if (last.length > 1 || parts.length === 1) return last.join(' ');
  const isVerbLast = parts.length > 2 && LEADING_VERB.test(last[0] ?? '');
  return isVerbLast ? `${last[0]} ${parts.at(-2)}` : parts.join(' ');
}

function actionGist(key: string, voice: Voice): Gist {
  const name = actionName(key);
  const readsAsOrder = voice.language === 'en' && name !== key && name.includes(' ');
  return { name, text: readsAsOrder ? name : voice.say('run', { command: code(key) }) };
}

function checkKind({ key }: MinedStep): Phrase {
  const kinds = wordsOfKey(key).map((word) => CHECK_KINDS.find(([kind]) => kind.test(word))?.[1]);
  return kinds.findLast(Boolean) ?? 'check';
}

function checkGist({ steps }: Routine, voice: Voice): Gist {
  const commonest = steps.toSorted((a, b) => b.frequency - a.frequency).map(checkKind);
  const named = unique(commonest).slice(0, 2);
  const kinds = unique(steps.map(checkKind));
  const name = kinds.filter((kind) => named.includes(kind)).join(' and ');
  const checks = voice.list(
    kinds.map((kind) => voice.say(kind)),
    'and',
  );
  return {
    name: kinds.length > 1 ? name : `${name} changes`,
    text: voice.say('verify', { checks }),
  };
}

function editGist(key: string, voice: Voice): Gist {
  const path = key.slice('edit '.length);
  const text = voice.say(path.endsWith('/') ? 'updateIn' : 'update', { path: code(path) });
  const isDocs = path.endsWith('/') && /(^|\/)docs?\/./.test(path);
  const place = wordsOfKey(placeName(key)).join(' ');
  const isInstructions = /^(claude|agents|gemini)$/.test(place);
  const suffix = (isDocs && ' docs') || (isInstructions && ' md') || '';
  return { name: `update ${place}${suffix}`, text };
}

function chainGist({ steps }: Routine, voice: Voice): Gist {
  const required = steps.filter(({ step }) => !step.optional).map(({ key }) => key);
  const name = required.slice(0, 3).map((key) => key.replace(/^\/(.*:)?/, ''));
  const command = voice.list(required.map(code), 'inOrder');
  return { name: name.join(' then '), text: voice.say('run', { command }) };
}
