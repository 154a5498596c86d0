import type { Layer } from './indexing/layer.ts';
import { searchWithLexicon } from './meaning/local/fusion.ts';
import type { Query } from './query.ts';
import { search } from './words/search.ts';

/** What a request's text says for one skill. */
export interface TextOdds {
  odds: number;
  /** Meaning gave more of them than words did. */
  isByMeaning: boolean;
}

const CLEAR_LEAD = 0.25;

/** The best few skills by number: on words, and on meaning too where that is known and needed. */
export function searchText(
  query: Query,
  layer: Layer,
  embedded?: Map<number, number>,
): Map<number, TextOdds> {
  const byWords = search(query, layer);
  if (isClear(byWords)) return alone(byWords);
  if (embedded) return withEmbeddings(query, layer, embedded);
  return searchWithLexicon(query, layer, byWords) ?? alone(byWords);
}

/** Where words are enough for one skill and it is well ahead, meaning adds only time. */
function isClear(byWords: Map<number, number>): boolean {
  const [first = 0, second = 0] = byWords.values();
  return first >= 1 && first - second >= CLEAR_LEAD;
}

function alone(byWords: Map<number, number>): Map<number, TextOdds> {
  return new Map([...byWords].map(([number, odds]) => [number, { odds, isByMeaning: false }]));
}

function withEmbeddings(query: Query, layer: Layer, embedded: Map<number, number>) {
  const meanings = new Float32Array(layer.span).map((_, number) => embedded.get(number) ?? 0);
  return new Map(
    [...search(query, layer, meanings)].map(([number, words]) => {
      const meaning = meanings[number] ?? 0;
      return [number, { odds: words + meaning, isByMeaning: meaning > words }];
    }),
  );
}
