import type { TokenTable } from '../../../model/token-table.ts';
import { encodeTable } from '../../indexing/table.ts';
import { addTo, packed } from '../vectors.ts';
import { WIDTH, WORD_START } from './lexicon.ts';

/** Log probabilities. A piece as frequent as the first tells nothing; none is rarer than the last. */
const FREQUENT = -6;
const RAREST = -21;

/** Each vector loses what all have in common, and gets a length that grows with its rarity. */
export function encodeLexicon(table: TokenTable): Buffer {
  const mean = meanOf(table);
  const rows = new Map<string, Uint8Array>();
  for (const { piece, logProbability, vector } of table.tokens()) {
    const key = piece.toLowerCase();
    // Text is looked up in lower case, so a piece with capitals only fills a gap.
    if (key === WORD_START || (key !== piece && rows.has(key))) continue;
    addTo(vector, mean, -1);
    rows.set(key, packed(vector, Math.max(0, (logProbability - FREQUENT) / (RAREST - FREQUENT))));
  }
  rows.set(WIDTH, Buffer.from(String(table.width)));
  return encodeTable(rows);
}

function meanOf(table: TokenTable): Float32Array {
  const total = new Float32Array(table.width);
  let count = 0;
  for (const { vector } of table.tokens()) {
    addTo(total, vector);
    count++;
  }
  return total.map((sum) => sum / count);
}
