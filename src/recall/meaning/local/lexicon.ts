import { spellings, terms } from '../../../text/tokens.ts';
import { openTable, type Table } from '../../indexing/table.ts';
import { isSpelled } from '../../query.ts';
import { isCommon } from '../../words/common-words.ts';
import { addTo, lengthOf, unpacked } from '../vectors.ts';

/** What words mean: a vector for each piece of a word, read by offset when it is needed. */
export interface Lexicon {
  width: number;
  /** The words of a text in order, without stop words. */
  wordsOf(text: string): Word[];
}

export interface Word {
  /** The same for all of its forms. */
  term: string;
  isCommon: boolean;
  vector: Float32Array;
  /** Of the vector. */
  length: number;
}

export const WORD_START = '▁';
/** No piece is empty, so this key can stand beside them. */
export const WIDTH = '';

/** Characters. No longer piece is tried, and a longer word is a name or a hash. */
const LONGEST_PIECE = 16;
const LONGEST_CJK_PIECE = 4;
const LONGEST_WORD = 24;

export function withLexicon<Result>(path: string, use: (lexicon: Lexicon) => Result): Result {
  const table = openTable(path);
  try {
    return use(lexiconIn(table));
  } finally {
    table.close();
  }
}

function lexiconIn(table: Table): Lexicon {
  const width: number = JSON.parse(String(table.get(WIDTH)));
  const known = new Map<string, Word[]>();

  /** Takes the longest piece each time. It measured as well as the model's own way to split. */
  function piecesOf(text: string, longest: number): [piece: string, vector: Float32Array][] {
    const pieces: [string, Float32Array][] = [];
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = Math.min(start + longest, text.length);
      let row = table.get(text.slice(start, end));
      while (!row && end > start + 1) row = table.get(text.slice(start, --end));
      if (row) pieces.push([text.slice(start, end), unpacked(row)]);
    }
    return pieces;
  }

  function wordOf(spelling: string, vectors: () => Float32Array[]): Word[] {
    const found = terms(spelling);
    if (found.length === 0) return [];
    const [vector = new Float32Array(width), ...others] = vectors();
    for (const other of others) addTo(vector, other);
    const length = lengthOf(vector);
    return [{ term: found.join(' '), isCommon: found.every(isCommon), vector, length }];
  }

  /** A spelled word is the sum of its pieces. In a run of CJK characters each piece is a word. */
  function wordsIn(run: string): Word[] {
    if (!isSpelled(run)) {
      return piecesOf(run, LONGEST_CJK_PIECE).flatMap(([piece, row]) => wordOf(piece, () => [row]));
    }
    if (run.length > LONGEST_WORD) return [];
    return wordOf(run, () => piecesOf(WORD_START + run, LONGEST_PIECE).map(([, row]) => row));
  }

  function remembered(run: string): Word[] {
    const found = known.get(run) ?? wordsIn(run);
    known.set(run, found);
    return found;
  }

  return { width, wordsOf: (text) => spellings(text).flatMap(remembered) };
}
