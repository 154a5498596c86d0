import { terms } from '../../text/tokens.ts';
import type { IndexEntry } from '../entry.ts';
import { countsOf, pairsOf } from '../query.ts';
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
const REQUESTS: Field = { weight: 2, usualLength: 100 };

/** BM25's k1 and b: how soon repeats stop counting, and how much length dilutes them. */
const SATURATION = 1.5;
const DILUTION = 0.75;
/** Characters. What comes later is reference material. */
const BODY_LENGTH = 30_000;

/** What each term of a skill weighs: BM25 over its fields, without the term's rarity. */
export function weightsOf(
  { skill, body }: IndexEntry,
  { name, own, intents }: Examples,
): Map<string, number> {
  const weights = new Map<string, number>();
  const add = ({ weight, usualLength }: Field, found: string[]) => {
    const half = SATURATION * (1 - DILUTION + (DILUTION * found.length) / usualLength);
    for (const [term, count] of countsOf(found)) {
      weights.set(term, (weights.get(term) ?? 0) + (weight * count) / (count + half));
    }
  };
  const description = terms(skill.description.slice(0, BODY_LENGTH));
  const requests = own.flat();
  add(NAME, name);
  add(DESCRIPTION, description);
  add(PAIRS, [name, description].flatMap(pairsOf));
  add(WHOLE_TEXT, name.concat(description, requests, terms(body.slice(0, BODY_LENGTH))));
  add(REQUESTS, requests.concat(intents.flat(2).flatMap((words) => words.split(' '))));
  return weights;
}
