import type { Action, Episode } from '../../episode/episode.ts';
import { hasRun } from '../../episode/episode.ts';
import { baseName, isFlag } from '../../learn/actions/command.ts';
import { isOneOff } from '../../learn/actions/values.ts';
import { clauses } from '../../text/clauses.ts';
import { count, share, unique } from '../../text/tally.ts';
import { terms, words } from '../../text/tokens.ts';
import type { Case, RecalledSkill } from '../case.ts';
import type { Rubric } from './content.ts';

const NUMBERED = /^ *\d+[.)、] *(\S.*)/gm;
const WHEN_NOT = /\bwhen not\b|\bnot (?:for|when|if)\b|不适用|不適用/i;
const MIN_VALUE_LENGTH = 3;

/** The rubric's points as far as they can be counted, for when there is no model to ask. */
export function measure({ name, description, text }: RecalledSkill, cases: Case[]): Rubric {
  const episodes = cases.map(({ episode }) => episode);
  const succeeded = cases.filter((it) => it.judgement.success).map(({ episode }) => episode);
  const steps = unique([...text.matchAll(NUMBERED)].map(([, step = '']) => spaced(step)));
  const actions = actionNames(episodes);
  const needed = succeeded.length > 0 ? actionNames(succeeded) : actions;

  const whole = spaced([name, description, text].join('\n'));
  const copied = count(valuesOfOneTask(episodes), (value) => whole.includes(value));
  const about = new Set(terms(description));
  const fits = share(episodes, ({ request }) => terms(request).some((term) => about.has(term)));
  const hasWhenNot = WHEN_NOT.test(text) || clauses(text).some(({ negated }) => negated);
  return {
    abstract: 1 / (1 + copied),
    reusable: (fits + Number(hasWhenNot)) / 2,
    actionable: share(needed, (action) => steps.some((step) => step.includes(action))),
    faithful: share(steps, (step) => actions.some((action) => step.includes(action))),
  };
}

/** Words between spaces, so that one text is found in another only by whole words. */
function spaced(text: string): string {
  const parted = text.replace(/[\u3400-\u9fff]/g, ' $& ');
  return ` ${words(parted).join(' ')} `;
}

const actionsOf = ({ calls }: Episode) => calls.filter(hasRun).flatMap(({ actions }) => actions);

function actionNames(episodes: Episode[]): string[] {
  return unique(episodes.flatMap(actionsOf).map((action) => spaced(nameOf(action))));
}

function nameOf(action: Action): string {
  if (action.kind === 'shell') return baseName(action.words[0] ?? '');
  return 'name' in action ? action.name : action.kind;
}

/** Arguments that are of one occasion by their form, or that only one request asked for. */
function valuesOfOneTask(episodes: Episode[]): Set<string> {
  const requests = episodes.map(({ request }) => spaced(request));
  const isAskedOnce = (value: string) => count(requests, (it) => it.includes(spaced(value))) === 1;
  const values = episodes
    .flatMap(actionsOf)
    .flatMap(argumentsOf)
    .filter((value) => spaced(value).trim().length >= MIN_VALUE_LENGTH);
  return new Set(values.filter((value) => isOneOff(value) || isAskedOnce(value)).map(spaced));
}

function argumentsOf(action: Action): string[] {
  // The second word of a command is most often its subcommand.
  if (action.kind === 'shell') return action.words.slice(2).filter((word) => !isFlag(word));
  return action.kind === 'tool' ? leavesOf(action.args) : [];
}

function leavesOf(value: unknown): string[] {
  if (typeof value === 'string' || typeof value === 'number') return [String(value)];
  return value && typeof value === 'object' ? Object.values(value).flatMap(leavesOf) : [];
}
