import type { Context } from './context.ts';
import type { Card, Layer } from './indexing/layer.ts';
import { type Query, wordingOf } from './query.ts';
import { searchText } from './search-text.ts';
import { NO_SURROUNDINGS, surroundingsOf } from './surroundings.ts';
import type { Signs } from './verdict.ts';
import { nearnessAmong } from './words/examples.ts';
import { keywordsIn } from './words/keywords.ts';

export type Shortlisted = Signs & { number: number; isUsual: boolean };

/** The skills that a keyword, the text or the context brings up, and `also`, with their signs. */
export function shortlistFor(
  query: Query,
  layer: Layer,
  context: Context,
  also?: number,
): Shortlisted[] {
  const keywords = keywordsIn(query, layer.keywords);
  const text = searchText(query, layer, context.embedded);
  const surroundings = surroundingsOf(query, layer, context);

  const asked = new Set([...keywords.keys(), ...text.keys()]);
  const numbers = new Set([...asked, ...surroundings.keys()]);
  if (also !== undefined) numbers.add(also);
  const found = [...numbers].map((number) => ({
    number,
    card: layer.card(number),
    keyword: keywords.get(number),
    words: text.get(number)?.odds ?? 0,
    isByMeaning: text.get(number)?.isByMeaning,
    ...(surroundings.get(number) ?? NO_SURROUNDINGS),
  }));

  const rivals = found.filter(({ number }) => asked.has(number)).map(({ card }) => card.examples);
  const nearnessTo = nearnessAmong(rivals, query);
  const guides = found.filter(({ card }) => isGuide(card));
  const lead = Math.max(...guides.map(({ words }) => words));
  const wording = wordingOf(query);
  return found.map((it) => ({
    ...it,
    isBehind: isGuide(it.card) && it.words < lead,
    near: nearnessTo(it.card.examples),
    said: saidOf(it.card, wording),
  }));
}

const isGuide = ({ skill }: Card) => skill.kind === 'guide';

function saidOf({ accepted, rejected }: Card, wording: string): Signs['said'] {
  if (rejected?.includes(wording)) return 'rejected';
  return accepted?.includes(wording) ? 'accepted' : undefined;
}
