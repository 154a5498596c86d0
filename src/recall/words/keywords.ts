import type { IndexEntry } from '../entry.ts';
import { phraseOf, type Query } from '../query.ts';

export interface Keyword {
  number: number;
  text: string;
  phrase: string;
  priority: number;
}

export function keywordsOf(
  { procedure, keywords: declared = [] }: IndexEntry,
  number: number,
): Keyword[] {
  const { keywords = [], priority = 0 } = procedure?.triggers ?? {};
  return [...declared, ...keywords]
    .map((text) => ({ number, text, phrase: phraseOf(text), priority }))
    .filter(({ phrase }) => phrase.trim() !== '');
}

/** The skills whose keywords the request holds, each with its longest one. */
export function keywordsIn(query: Query, keywords: Keyword[]): Map<number, Keyword> {
  if (keywords.length === 0) return new Map();
  const asked = phraseOf(query.text);
  const held = keywords.filter(({ phrase }) => asked.includes(phrase));
  held.sort((a, b) => a.phrase.length - b.phrase.length);
  return new Map(held.map((keyword) => [keyword.number, keyword]));
}
