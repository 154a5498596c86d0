import { skillName } from '../../skill/name.ts';
import { clauses } from '../../text/clauses.ts';
import { simplified } from '../../text/simplified.ts';
import { isChinese, terms, words } from '../../text/tokens.ts';
import { glossed } from '../write/glossary.ts';
import { CONDITION, DETERMINER, isMaking, LEADING, subjectOf } from './subject.ts';

const MOST_WORDS = 5;

/** These bring in a rule, and are no part of it. */
const FRAME =
  /^(?:(?:(?:make|be) sure(?: that| to)?|from now on|you(?: should| must)?|we|i(?= prefer| like)) )+/;
const REFUSAL = /^(?:don't|do not|(?:should|must)(?:n't| not)|not)\b/;
const GOAL =
  /^(?:(?:(?:here is|here's|this is) )?how (?:to|i|we)|(?:in order )?to|for|if you (?:want|need) to) |^(?:为了|想?要)/;
/** It says where or when, and not what: "in this repo, …". */
const SETTING = /^(?:in(?! order to)|on|at|with|during|from) [^,]{1,40}, /;
const OCCASION_START = /^(?:when(?:ever)?|if|once|(?:every|each) time) /;
const QUANTIFIER = /\b(?:all|any|each|one|some) of\b/g;

/** The small words that change what a name says. */
const TELLING = new Set(words('no not only before after without until unless except up out off'));
const LINKS = new Set(words('to of in on for with as at by from into over under per and or'));
const MAY_END = new Set(words('up out off'));

/** The name that follows from a task's own words: its goal if it has one, or else what it asks. */
export function taskName(task: string, isRule = false): string {
  const plain = plainly(task);
  const parts = clauses(plain).map(({ text }) => text);
  const [first = plain] = parts;
  const steps = parts.filter((text) => !CONDITION.test(text));
  const [main = first] = steps;

  const hasGoal = GOAL.test(first) && parts.length > 1;
  // No one step speaks for several, but the occasion for them all does.
  const hasOccasion = !isRule && CONDITION.test(first) && steps.length > 1;
  const heading = hasGoal || hasOccasion ? first.replace(GOAL, '').replace(OCCASION_START, '') : '';
  const isPlainOrder = !isRule && !REFUSAL.test(main);
  const order = isPlainOrder ? orderIn(plain) : '';

  const texts = [heading, order, main.replace(GOAL, '').replace(REFUSAL, 'never'), plain];
  const named = texts.map(nameWords).find(({ length }) => length > 0);
  return skillName(named?.join(' ') ?? task);
}

/** The words that call a skill up are the user's own name for it, if ASCII can spell them. */
export function phraseName(phrase: string, task: string): string {
  const spelled = words(glossed(phrase).replace(DETERMINER, ' ')).slice(0, MOST_WORDS);
  return spelled.length > 0 ? skillName(spelled.join(' ')) : taskName(task);
}

/** Where no Chinese word is known in English, the name says nothing, but differs from others. */
export const isNameless = (name: string) => /^skill-[\da-f]+$/.test(name);

function plainly(task: string): string {
  const text = simplified(task).toLowerCase().replaceAll('’', "'");
  // Chinese is often typed with the ASCII comma, and no space after it.
  const parted = isChinese(text) ? text.replaceAll(',', '，') : text;
  return parted.replace(SETTING, '').replace(LEADING, '').replace(FRAME, '');
}

/** A verb and its object, or only the thing that is made. Without an object it says too little. */
function orderIn(task: string): string {
  const { verb, object } = subjectOf(task);
  if (terms(verb).length === 0 || terms(object).length === 0 || /^that\b/.test(object)) return '';
  return isMaking(verb) ? object : `${verb} ${object}`;
}

/** Links like "to" stay only where all fits, and a name never ends in one. */
function nameWords(text: string): string[] {
  const english = inEnglish(text).replace(/\b[a-z]+n't\b/g, 'not');
  const all = [...new Set(words(english.replace(QUANTIFIER, ' ').replace(DETERMINER, ' ')))];
  const linked = all.filter((word) => isContent(word) || TELLING.has(word) || LINKS.has(word));
  const start = linked.findIndex((word) => !LINKS.has(word));
  const whole = linked.slice(start);
  const fitting = whole.length <= MOST_WORDS ? whole : whole.filter((word) => !LINKS.has(word));
  const kept = fitting.slice(0, MOST_WORDS);
  return kept.slice(0, kept.findLastIndex((word) => isContent(word) || MAY_END.has(word)) + 1);
}

function inEnglish(text: string): string {
  if (!isChinese(text)) return text;
  const [, occasion = '', when = '', rest = text] = /^(.*?)(之[前后])(.*)$/.exec(text) ?? [];
  return glossed(`${rest}${when}${occasion}`.replace(/先|直接/g, ''));
}

function isContent(word: string): boolean {
  return terms(word).length > 0 && !TELLING.has(word) && !LINKS.has(word);
}
