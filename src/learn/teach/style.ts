import { anyOf } from '../../text/patterns.ts';
import { simplified } from '../../text/simplified.ts';

/** The profile's keys of style, and the words by which a clause is known to be about each. */
const STYLE_WORDS: Record<string, RegExp> = {
  bullets:
    /\b(?:bullets?|numbered list)\b|[\d一二两三四五六七八九十] ?条|[\d两三四五] ?点|要点|分点|列表/,
  length: anyOf(
    /\b(?:short|brief|concise)\b/,
    /\b(?:\d+|one|two|three) (?:words|lines?|sentences?|paragraphs?|pages?)\b/,
    /简短|简洁|精简|\d+ ?字|一[页句段]/,
  ),
  tone: /\b(?:tone|(?:in)?formal|casual|friendly|polite|plain words)\b|语气|口吻|正式|口语/,
  headings: /\b(?:headings?|sections?)\b|标题|分[节章]/,
  emoji: /\bemojis?\b|表情/,
};

/** A clause that begins in another way is a further thing to do, like "send a short mail". */
const ONLY_MANNER = anyOf(
  /^(?:and )?(?:keep|use|using|with|without|in|no|not|at most|under|as|an?|max)\b/,
  /^(?:and )?(?:one|two|three|four|five|short|brief|concise|(?:in)?formal|casual|friendly)\b/,
  /^(?:and )?[\d每用不别最要少语口简精分保控限一二两三四五正]/,
);
const LONGEST_CLAUSE = 60;
const CLAUSE_START = /(?=[，；]|[,;] )/;

/** The clauses that say how to write, in the user's own words, and the sentence without them. */
export function styleIn(sentence: string): { style: Record<string, string>; rest: string } {
  const [task = '', ...later] = sentence.split(CLAUSE_START);
  const style: Record<string, string> = {};
  let rest = task;
  for (const part of later) {
    const clause = part.slice(1).trim();
    const key = keyOf(clause);
    if (key && !style[key]) style[key] = clause.replace(/^and /, '');
    else rest += part;
  }
  return { style, rest };
}

function keyOf(clause: string): string | undefined {
  const text = simplified(clause).toLowerCase();
  const isOneClause = text.length <= LONGEST_CLAUSE && !/`|\. |。/.test(text);
  if (!isOneClause || !ONLY_MANNER.test(text)) return undefined;
  return Object.keys(STYLE_WORDS).find((key) => STYLE_WORDS[key]?.test(text));
}
