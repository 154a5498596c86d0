import { terms } from '../text/tokens.ts';
import { isCommon } from './common-words.ts';
import type { IndexEntry } from './entry.ts';
import { countsOf, type Query, queryOf } from './query.ts';

/** The ways in which a skill was and was not asked for, each as its terms. */
export interface Examples {
  name: string[];
  own: string[][];
  counter: string[][];
}

/** How near a request is to the nearest example of each sort, from 0 to 1. */
export interface Nearness {
  name: number;
  own: number;
  counter: number;
  /** How near the clauses that refuse something are to the skill's name and own requests. */
  refused: number;
}

/** The weight of a term that does not recur in a skill's examples, such as a name or a date. */
const PASSING_TERM = 0.3;
/** One clause of a request says less than the whole of it. */
const CLAUSE_SHARE = 0.8;

export function examplesOf({ skill, requests, counterRequests }: IndexEntry): Examples {
  const distinct = (request: string) => [...new Set(queryOf(request).wanted.flat())];
  return {
    name: terms(skill.name),
    own: requests.map(distinct),
    counter: counterRequests.map(distinct),
  };
}

export function nearness(query: Query, examples: Examples): Nearness {
  const { name, own, counter } = examples;
  const weigh = weigherOf(examples);
  const whole = query.wanted.flat();
  const asked = (some: string[][]) =>
    Math.max(nearest([whole], some, weigh), CLAUSE_SHARE * nearest(query.wanted, some, weigh));
  return {
    name: asked([name]),
    own: asked(own),
    counter: asked(counter),
    refused: nearest(query.refused, [name, ...own], weigh),
  };
}

type Weigher = (term: string) => number;

/** The terms that recur in a skill's requests are what asks for it; the others are its values. */
function weigherOf({ name, own }: Examples): Weigher {
  const counts = countsOf(own.flat());
  return (term) => {
    const share = name.includes(term) ? 1 : (counts.get(term) ?? 0) / (own.length + 1);
    return (PASSING_TERM + (1 - PASSING_TERM) * share) * (isCommon(term) ? 0.5 : 1);
  };
}

/** The best weighted Dice coefficient between any of the texts and any of the examples. */
function nearest(texts: string[][], examples: string[][], weigh: Weigher): number {
  const total = (some: string[]) => some.reduce((sum, term) => sum + weigh(term), 0);
  let best = 0;
  for (const text of texts) {
    const asked = new Set(text);
    const size = total([...asked]);
    for (const example of examples) {
      const shared = total(example.filter((term) => asked.has(term)));
      if (shared > 0) best = Math.max(best, (2 * shared) / (size + total(example)));
    }
  }
  return best;
}
