import { unique } from '../../text/tally.ts';
import { wordsOfKey } from '../actions/roles.ts';
import type { MinedStep } from '../routines/procedure.ts';
import type { Routine } from '../routines/routines.ts';
import { actionName, type Gist } from './action-gist.ts';
import type { Voice } from './voice.ts';

export type CheckKind = 'generate' | 'format' | 'lint' | 'typecheck' | 'test' | 'build' | 'check';

const CHECK_KINDS: [word: RegExp, kind: CheckKind][] = [
  [/gen(erate)?$/, 'generate'],
  [/^(\w*fmt|format|prettier|black|isort)$/, 'format'],
  [/^(\w*lint|clippy|vet|ruff|flake8|rubocop|biome|shellcheck)$/, 'lint'],
  [/^(tsc|type|typecheck|mypy|pyright)$/, 'typecheck'],
  [/tests?$|^(e2e|r?specs?|jest|mocha|phpunit|[tn]ox|playwright|cypress)$/, 'test'],
  [/build$|^compile$/, 'build'],
];

export function checkKind({ key }: MinedStep): CheckKind {
  const kinds = wordsOfKey(key).map((word) => CHECK_KINDS.find(([kind]) => kind.test(word))?.[1]);
  return kinds.findLast(Boolean) ?? 'check';
}

export function checkGist(routine: Routine, voice: Voice): Gist {
  const steps = routine.steps.filter(({ role }) => role === 'check');
  const all = unique(steps.map(checkKind));
  const kinds = all.length > 1 ? all.filter((kind) => kind !== 'check') : all;
  const phrases = kinds.map((kind) => voice.say(kind));
  const text = voice.say('verify', { checks: voice.list(phrases, 'and') });

  const commonest = unique(steps.toSorted((a, b) => b.frequency - a.frequency).map(checkKind))
    .filter((kind) => kind !== 'check' && kind !== 'generate')
    .slice(0, 2);
  const named = kinds.filter((kind) => commonest.some((it) => it === kind));
  return { name: nameOf(routine, named.length > 0 ? named : kinds.slice(0, 1)), text };
}

/** The main checks are named for their kinds, and others for their folder or their command. */
function nameOf({ area, isSecondary, pattern }: Routine, kinds: CheckKind[]): string {
  if (!isSecondary) return kinds.length > 1 ? kinds.join(' and ') : `${kinds[0]} changes`;
  if (area && !area.startsWith('*')) return `${kinds[0]} ${wordsOfKey(area).at(-1)}`;
  return `run ${actionName(pattern.core).replace(/ run$/, '')}`;
}
