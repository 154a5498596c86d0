import type { Context } from './context.ts';
import { NO_SIGNS, searchContext } from './context-route.ts';
import type { Card, Layer } from './indexing/layer.ts';
import { type Query, wordingOf } from './query.ts';
import { searchText } from './search-text.ts';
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
  const byContext = searchContext(query, layer, context);

  const asked = new Set([...keywords.keys(), ...text.keys()]);
  const numbers = new Set([...asked, ...byContext.keys()]);
  if (also !== undefined) numbers.add(also);
  const wordsFor = (number: number) => text.get(number)?.odds ?? 0;

  const rivals = [...asked].map((number) => layer.card(number).examples);
  const nearnessTo = nearnessAmong(rivals, query);
  const guides = [...numbers].filter((number) => isGuide(layer.card(number)));
  const lead = Math.max(...guides.map(wordsFor));
  return [...numbers].map((number) => {
    const card = layer.card(number);
    const { context, usual, isUsual } = byContext.get(number) ?? NO_SIGNS;
    return {
      number,
      card,
      keyword: keywords.get(number),
      words: wordsFor(number),
      isByMeaning: text.get(number)?.isByMeaning,
      context,
      usual,
      isUsual,
      isBehind: isGuide(card) && wordsFor(number) < lead,
      near: nearnessTo(card.examples),
      said: saidOf(card, query),
    };
  });
}

const isGuide = ({ skill }: Card) => skill.kind === 'guide';

function saidOf({ accepted, rejected }: Card, query: Query): Signs['said'] {
  if (!accepted?.length && !rejected?.length) return undefined;
  const wording = wordingOf(query);
  if (rejected?.includes(wording)) return 'rejected';
  return accepted?.includes(wording) ? 'accepted' : undefined;
}
