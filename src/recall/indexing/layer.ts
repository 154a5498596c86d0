import type { Cues, IndexEntry } from '../entry.ts';
import type { Topics } from '../meaning/local/topics.ts';
import { type Examples, examplesOf } from '../words/examples.ts';
import { type Keyword, keywordsOf } from '../words/keywords.ts';
import { weightsOf } from '../words/weights.ts';
import { addPostings, type Postings } from './posting.ts';

/** Skills, numbered from 0, in the form in which they are searched. */
export interface Layer {
  size: number;
  /** Every number is below this. Where skills are left out, some numbers are unused. */
  span: number;
  keywords: Keyword[];
  postings(term: string): Postings;
  card(number: number): Card;
  /** Only where it was built with a lexicon. */
  topics?: Topics;
  /** Of the skills that a context can speak for. */
  cues(): (Cues & { number: number })[];
}

/** What is read of a skill once it is among the best few. */
export interface Card
  extends Pick<
    IndexEntry,
    'skill' | 'procedure' | 'trigger' | 'weight' | 'health' | 'accepted' | 'rejected' | 'occasions'
  > {
  examples: Examples;
}

export function layerOf(entries: IndexEntry[]): Layer {
  const byTerm = new Map<string, number[]>();
  const cards = entries.map((entry, number) => {
    const card = cardOf(entry);
    addPostings(byTerm, number, weightsOf(entry, card.examples));
    return card;
  });
  return {
    size: entries.length,
    span: entries.length,
    keywords: entries.flatMap(keywordsOf),
    postings(term) {
      const list = byTerm.get(term);
      return list ? [{ list, from: 0, to: list.length, shift: 0 }] : [];
    },
    card: (number) => cards[number] as Card,
    cues: () => entries.flatMap(cuesOf),
  };
}

export function cardOf(entry: IndexEntry): Card {
  const { skill, procedure, trigger, weight, health, accepted, rejected, occasions } = entry;
  const examples = examplesOf(entry);
  return { skill, procedure, trigger, weight, health, accepted, rejected, occasions, examples };
}

export function cuesOf({ id, procedure, schedule, occasions = [] }: IndexEntry, number: number) {
  const { files = [], events = [] } = procedure?.triggers ?? {};
  const afterEdits = events.some(({ on }) => on === 'edit');
  const afterSkills = events.flatMap((event) => (event.on === 'skill' ? event.name : []));
  const isTimed = schedule !== undefined;
  const isHabitual = isTimed || occasions.length > 0;
  const hasAny = isHabitual || afterEdits || files.length + afterSkills.length > 0;
  return hasAny ? [{ number, id, files, afterEdits, afterSkills, isTimed, isHabitual }] : [];
}
