import { clauses } from '../text/clauses.ts';
import { simplified } from '../text/simplified.ts';
import { flattened, neighbourPairs, unique } from '../text/tally.ts';
import { terms, words } from '../text/tokens.ts';
import { besideTheUsual } from '../text/usual.ts';

/** A request, as it is matched. */
export interface Query {
  /** The clauses that ask for something. */
  text: string;
  /** The terms of each of those clauses. */
  wanted: string[][];
  /** The terms of all of them, in order. */
  asked: string[];
  /** The terms of each clause that says what not to do. */
  refused: string[][];
  isInquiry: boolean;
  /** One of its clauses asks for "the usual", and says no more. */
  wantsTheUsual: boolean;
}

/** The wording of a request for "the usual" and nothing else, in whatever words. */
export const THE_USUAL = ':usual';

/** What is asked stands before or after a long paste, so only this much of each end is read. */
const END_LENGTH = 500;

export function queryOf(request: string): Query {
  const all = clauses(endsOf(request));
  const wanted = all.filter((clause) => !clause.negated).map((clause) => clause.text);
  const refused = all.filter((clause) => clause.negated).map((clause) => clause.text);
  const rests = wanted.map(besideTheUsual);
  const wantedTerms = wanted.map((clause, at) => terms(rests[at] ?? clause));
  return {
    text: wanted.join('\n'),
    wanted: wantedTerms,
    asked: flattened(wantedTerms),
    refused: refused.map(terms),
    isInquiry: isInquiry(request),
    wantsTheUsual: rests.includes(''),
  };
}

/** Equal for requests that ask in the same words, whatever their case, form and order. */
export function wordingOf({ asked, wantsTheUsual, text }: Query): string {
  const sorted = unique(asked).sort().join(' ');
  return sorted || (wantsTheUsual ? THE_USUAL : phraseOf(text));
}

const INQUIRY =
  /^\s*(how (does|do|is|are)|what (is|are|does|would)|where|which|explain)\b|^(解[释釋]|什[么麼]是)/i;

/** One sentence that asks how something is, and for nothing to be done. */
export function isInquiry(request: string): boolean {
  return INQUIRY.test(request) && !/[.?!,，。？]\s*\S/.test(request.slice(0, END_LENGTH).trim());
}

export function endsOf(text: string, length = END_LENGTH): string {
  if (text.length <= 2 * length) return text;
  return `${text.slice(0, length)}\n${text.slice(-length)}`;
}

/** Whether a term is a word in letters, and not CJK characters. */
export function isSpelled(term: string): boolean {
  return term < '\u3000';
}

/** Each two neighbouring terms as one. CJK terms are pairs already. */
export function pairsOf(inOrder: string[]): string[] {
  return neighbourPairs(inOrder.filter(isSpelled));
}

/** A spelling in which one text holds another only as whole words, or whole CJK characters. */
export function phraseOf(text: string): string {
  const spaced = simplified(text).replace(/[\u3040-\ud7af]/g, ' $& ');
  return ` ${words(spaced).join(' ')} `;
}
