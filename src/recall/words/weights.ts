import { countsOf } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';
import type { IndexEntry } from '../entry.ts';
import type { Weights } from '../indexing/posting.ts';
import { pairsOf } from '../query.ts';
import type { Examples } from './examples.ts';

interface Field {
  /** What a term can earn here at most. */
  weight: number;
  /** In terms. It is fixed, so that a skill's weights do not depend on its library. */
  usualLength: number;
}

const NAME: Field = { weight: 2.5, usualLength: 3 };
const DESCRIPTION: Field = { weight: 1, usualLength: 35 };
const PAIRS: Field = { weight: 1, usualLength: 35 };
const WHOLE_TEXT: Field = { weight: 3, usualLength: 1000 };
const REQUESTS: Field = { weight: 5, usualLength: 400 };
/** A word of one past request may be filler, so this much of its first use is not counted. */
const FIRST_USE_DOUBT = 0.6;
/** Requests repeat the skill's own words, and its siblings'. Counted twice, those would win. */
const AGREEMENT = 0.2;

/** BM25's k1 and b: how soon repeats stop counting, and how much length dilutes them. */
const SATURATION = 1.5;
const DILUTION = 0.75;
/** Characters. What comes later is reference material. */
const BODY_LENGTH = 30_000;

/** What each term of a skill weighs: BM25 over its fields, without the term's rarity. */
export function weightsOf({ skill, body }: IndexEntry, { name, own, intents }: Examples): Weights {
  const description = terms(skill.description.slice(0, BODY_LENGTH));
  const weights: Weights = new Map();
  const add = (field: Field, found: string[]) => {
    for (const [term, count] of countsOf(found)) {
      weights.set(term, (weights.get(term) ?? 0) + weightIn(field, count, found.length));
    }
  };
  add(NAME, name);
  add(DESCRIPTION, description);
  add(PAIRS, [name, description].flatMap(pairsOf));
  add(WHOLE_TEXT, name.concat(description, terms(body.slice(0, BODY_LENGTH))));

  const asked = own.flat().concat(intents.flat(2).flatMap((words) => words.split(' ')));
  for (const [term, count] of countsOf(asked)) {
    const ofText = weights.get(term) ?? 0;
    const ofRequests = weightIn(REQUESTS, count - FIRST_USE_DOUBT, asked.length);
    weights.set(term, Math.max(ofText, ofRequests) + AGREEMENT * Math.min(ofText, ofRequests));
  }
  return weights;
}

function weightIn({ weight, usualLength }: Field, count: number, length: number): number {
  const half = SATURATION * (1 - DILUTION + (DILUTION * length) / usualLength);
  return (weight * count) / (count + half);
}
