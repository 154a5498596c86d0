import { countsOf, flattened, sum, unique } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';
import type { IndexEntry } from '../entry.ts';
import { isInquiry, type Query, queryOf } from '../query.ts';
import { isCommon } from './common-words.ts';
import { type IntentTerms, statesIntent, termsOfIntent } from './intents.ts';

/** The ways in which a skill was and was not asked for, each as its distinct terms. */
export interface Examples {
  name: string[];
  own: string[][];
  counter: string[][];
  intents: IntentTerms[];
  /** A question can ask for it: one has before, or nothing is known. */
  answersQuestions: boolean;
  /** The terms that recur in its own requests, each with the share of them that repeat it. */
  cues: [term: string, share: number][];
}

/** How near a request is to a skill's examples, from 0 to 1. */
export interface Nearness {
  name: number;
  own: number;
  statesIntent: boolean;
  /** The request only wants to know something, and this routine is never asked for that way. */
  isOnlyInquiry: boolean;
  /** Counter-requests are near, and nearer than the skill's own. */
  isCountered: boolean;
  /** A clause that says what not to do is near, and no wish is nearer. */
  isRefused: boolean;
}

type Weigher = (term: string) => number;

/** From here on, two requests ask for the same thing more often than not. */
export const NEAR = 0.55;
/** Below this, a counter-request is about something else. */
const ALIKE = 0.45;
/** Below this, a counter-request does not overrule a plain way of asking. */
const VERY_ALIKE = 0.75;
/** A request this like one of the skill's own is not outvoted by several less like it. */
const SAME = 0.95;
/** The weight of a term that is no cue, such as a person's name or a date. */
const VALUE_WEIGHT = 0.3;
const LEAST_CUE_SHARE = 0.1;
/** One clause says less than the whole request, and those in the middle are seldom the wish. */
const CLAUSE_SHARE = 0.8;
const CLAUSES_AT_EACH_END = 3;
/** One near request may be an accident, so the next few are heard too. */
const NEIGHBOURS = 4;

export function examplesOf({ skill, procedure, requests, counterRequests }: IndexEntry): Examples {
  const distinct = (request: string) => unique(queryOf(request).asked);
  const own = requests.map(distinct);
  const cues = [...countsOf(own.flat())]
    .map(([term, count]): [string, number] => [term, (count - 1) / own.length])
    .filter(([, share]) => share >= LEAST_CUE_SHARE);
  return {
    name: unique(terms(skill.name)),
    own,
    counter: counterRequests.map(distinct),
    intents: (procedure?.triggers.intents ?? []).map(termsOfIntent),
    answersQuestions: requests.length === 0 || requests.some(isInquiry),
    cues,
  };
}

/**
 * Measures a request against any of the rivals. They share one set of weights, so that "urgent",
 * a cue of one routine, also counts against its sibling that was never asked for with it.
 */
export function nearnessAmong(rivals: Examples[], query: Query): (examples: Examples) => Nearness {
  const weigh = weigherOf(rivals);
  const toWish = likenessTo(query.asked, weigh);
  const toClauses = outer(query.wanted).map((clause) => likenessTo(clause, weigh));
  const toRefusals = outer(query.refused).map((clause) => likenessTo(clause, weigh));
  const toName = likenessTo(query.asked, plainWeight);
  const wished = (example: string[]) =>
    Math.max(toWish(example), CLAUSE_SHARE * highest(toClauses, (to) => to(example)));

  return ({ name, own, counter, intents, answersQuestions }) => {
    const mine = nearestOf(own.map(wished));
    const against = nearestOf(counter.map(wished));
    const named = toName(name);
    const isStated = statesIntent(intents, query);
    const refused = highest(toRefusals, (to) => highest([name, ...own], to));
    return {
      name: named,
      own: (mine.best + mine.few) / 2,
      statesIntent: isStated,
      isOnlyInquiry: query.isInquiry && !answersQuestions,
      isCountered:
        outweighs(against, mine) && against.best >= Math.max(isStated ? VERY_ALIKE : ALIKE, named),
      isRefused: refused >= Math.max(NEAR, mine.best, named),
    };
  };
}

interface Nearest {
  best: number;
  /** The mean likeness of the nearest few. */
  few: number;
  count: number;
}

const NONE_NEAR: Nearest = { best: 0, few: 0, count: 0 };

function nearestOf(likenesses: number[]): Nearest {
  if (likenesses.length === 0) return NONE_NEAR;
  const few = likenesses.sort((a, b) => b - a).slice(0, NEIGHBOURS);
  return { best: few[0] ?? 0, few: sum(few, Number) / few.length, count: few.length };
}

/** By the nearest of all, or by a vote where there are enough counter-requests to hold one. */
function outweighs(against: Nearest, mine: Nearest): boolean {
  if (against.best > mine.best) return true;
  return against.count === NEIGHBOURS && mine.best < SAME && against.few > mine.few;
}

function weigherOf(rivals: Examples[]): Weigher {
  const shares = new Map<string, number>();
  for (const [term, share] of flattened(rivals.map(({ cues }) => cues))) {
    shares.set(term, Math.max(share, shares.get(term) ?? 0));
  }
  return (term) =>
    plainWeight(term) * (VALUE_WEIGHT + (1 - VALUE_WEIGHT) * (shares.get(term) ?? 0));
}

function plainWeight(term: string): number {
  return isCommon(term) ? 0.5 : 1;
}

/** The weighted Dice coefficient of a text and an example. */
function likenessTo(text: string[], weigh: Weigher): (example: string[]) => number {
  const held = new Set(text);
  let size: number | undefined;
  return (example) => {
    let shared = 0;
    for (const term of example) if (held.has(term)) shared += weigh(term);
    if (shared === 0) return 0;
    size ??= sum(held, weigh);
    return (2 * shared) / (size + sum(example, weigh));
  };
}

function outer(clauses: string[][]): string[][] {
  const last = clauses.length - CLAUSES_AT_EACH_END;
  return clauses.filter((_, at) => at < CLAUSES_AT_EACH_END || at >= last);
}

function highest<Item>(items: Item[], measure: (item: Item) => number): number {
  return items.reduce((most, item) => Math.max(most, measure(item)), 0);
}
