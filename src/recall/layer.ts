import { terms } from '../text/tokens.ts';
import type { Cues, IndexEntry } from './entry.ts';
import { type Examples, examplesOf } from './examples.ts';
import type { Topics } from './meaning/topics.ts';
import { postingOf } from './posting.ts';
import { countsOf, pairsOf, phraseOf } from './query.ts';

/** Skills, numbered from 0, in the form in which they are searched. */
export interface Layer {
  size: number;
  /** Every number is below this. Where skills are left out, some numbers are unused. */
  span: number;
  keywords: Keyword[];
  /** One posting for each skill that holds the term. */
  postings(term: string): ArrayLike<number>;
  card(number: number): Card;
  /** Only where it was built with a lexicon. */
  topics?: Topics;
  /** Of the skills that a context can speak for. */
  cues(): (Cues & { number: number })[];
}

export interface Keyword {
  number: number;
  text: string;
  phrase: string;
  priority: number;
}

/** What is read of a skill once it is among the best few. */
export interface Card
  extends Pick<
    IndexEntry,
    'skill' | 'procedure' | 'trigger' | 'weight' | 'health' | 'accepted' | 'rejected' | 'occasions'
  > {
  examples: Examples;
}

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

export function layerOf(entries: IndexEntry[]): Layer & { byTerm: Map<string, number[]> } {
  const byTerm = new Map<string, number[]>();
  const cards = entries.map((entry, number) => {
    const { skill, procedure, trigger, weight, health, accepted, rejected, occasions } = entry;
    const examples = examplesOf(entry);
    for (const [term, earned] of weightsOf(entry, examples)) {
      const postings = byTerm.get(term);
      if (postings) postings.push(postingOf(number, earned));
      else byTerm.set(term, [postingOf(number, earned)]);
    }
    return { skill, procedure, trigger, weight, health, accepted, rejected, occasions, examples };
  });
  return {
    size: entries.length,
    span: entries.length,
    keywords: entries.flatMap(keywordsOf),
    byTerm,
    postings: (term) => byTerm.get(term) ?? [],
    card: (number) => cards[number] as Card,
    cues: () => entries.flatMap(cuesOf),
  };
}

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

function keywordsOf({ procedure, keywords: declared = [] }: IndexEntry, number: number): Keyword[] {
  const { keywords = [], priority = 0 } = procedure?.triggers ?? {};
  return [...declared, ...keywords]
    .map((text) => ({ number, text, phrase: phraseOf(text), priority }))
    .filter(({ phrase }) => phrase.trim() !== '');
}

function cuesOf({ id, procedure, schedule, occasions = [] }: IndexEntry, number: number) {
  const { files = [], events = [] } = procedure?.triggers ?? {};
  const afterEdits = events.some(({ on }) => on === 'edit');
  const afterSkills = events.flatMap((event) => (event.on === 'skill' ? event.name : []));
  const isTimed = schedule !== undefined;
  const isHabitual = isTimed || occasions.length > 0;
  const hasAny = isHabitual || afterEdits || files.length + afterSkills.length > 0;
  return hasAny ? [{ number, id, files, afterEdits, afterSkills, isTimed, isHabitual }] : [];
}
