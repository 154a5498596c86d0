import type { Episode } from '../../episode/episode.ts';
import { clauses } from '../../text/clauses.ts';
import { anyOf } from '../../text/patterns.ts';
import { neighbourPairs } from '../../text/tally.ts';
import { terms, words } from '../../text/tokens.ts';

/** A clause that asks for something. Its terms include each pair of neighbours. */
export interface AskingClause {
  text: string;
  terms: string[];
}

/** A request is typed at its start. What comes after this much was most likely pasted. */
const TYPED_LENGTH = 400;
const LINK = /\[([^\]]{0,300})\]\([^)]*\)|https?:\/\/\S+/g;
const FOLDERS = /(?<![^\s(`])[@~.\w/-]*\/(?=[\w-]+\.\w)/g;
const APPROVAL_WORD = new RegExp(
  anyOf(
    /\b(y|ye[sp]|yeah|ok(ay)?|sure|please|approved?|lgtm)\b/,
    /\b(proceed|continue|confirm(ed)?|go ahead|go|do it)\b/,
    /好的?|可以|是的?|[对對]|[继繼][续續]|同意|[确確][认認]|吧/,
  ),
  'gi',
);

/** "Yes" and "go ahead" ask for nothing new: the work belongs to the request before. */
export const isApproval = ({ start, request }: Episode) =>
  start === 'typed' &&
  request.length < 40 &&
  words(request.replace(APPROVAL_WORD, '')).length === 0;

/** The typed part of a request, without the values in its links and paths. */
export const typedPart = (request: string) =>
  request.slice(0, TYPED_LENGTH).replace(LINK, withoutValues).replace(FOLDERS, '');

export function askingClauses(request: string): AskingClause[] {
  return clauses(typedPart(request)).flatMap(({ text, negated }) => {
    const single = terms(text);
    // "Merged", said alone, means more than the same word in a sentence.
    const alone = single.length === 1 ? [`${single[0]}.`] : [];
    return negated ? [] : { text, terms: [...single, ...neighbourPairs(single), ...alone] };
  });
}

/** A link's host and numbers are one-off values, but `issues/12` says what is asked for. */
function withoutValues(link: string, label: string | undefined): string {
  const text = label ?? link;
  if (!URL.canParse(text)) return text;
  const kinds = new URL(text).pathname.matchAll(/([a-z]+)\/\d+/g);
  return `${[...kinds].map(([, kind]) => kind).join(' ')} link`;
}
