import type { Episode } from '../../episode/episode.ts';
import { REDACTED } from '../../text/redact.ts';
import { simplified } from '../../text/simplified.ts';

/** Something that the person said, with the episode in which they said it. */
export interface Remark {
  text: string;
  episode: Episode;
}

/** A longer message is a task description, or has pasted text in it. */
const LONGEST_MESSAGE = 500;
const LONGEST_WISH = 200;

const NOT_THEIR_WORDS =
  /```[\s\S]*?(```|$)|^\s*>.*$|"[^"\n]{25,}"|“[^”\n]{12,}”|「[^」\n]{12,}」/gm;
const SENTENCE_END = /(?<=[.!?])\s+|\n|(?<=[。！？])/;
const OPENING = /^(?:(?:ok|okay|no|and|also|but|please|pls|oh|btw|important|note)\b[\s,:!-]*)+/i;
const CLOSING = /[\s.!。！]+$/;

/** What an agent does. "Always show the total" is about the product, and is no such wish. */
export const AGENT_VERB = [
  'use|run|commit|push|open|make|create|add|write|ask|reply|answer|respond|test|check|verify',
  'update|keep|put|include|mention|merge|rebase|squash|amend|branch|work|touch|edit|modify|change',
  'delete|remove|install|deploy|publish|sign|follow|prefer|explain|tell|name|prefix|format|lint',
  'build|start|read|do|skip|force|stage|document|talk|speak|leave|wait|confirm|cc|send|tag|bump',
].join('|');
const SUBJECT = '(?:(?:you|we) (?:should |must |can )?|i want you to )?';
const HENCEFORTH = 'from now on|going forward|in (?:the )?future|from here on';
const IMPERATIVE = `only|don'?t|do not|${AGENT_VERB}`;
const ENGLISH_WISH = new RegExp(
  [
    `^${SUBJECT}(?:always|never(?: ever)?|(?:don'?t|do not) ever) (?:${AGENT_VERB})\\b`,
    `^(?:remember|make sure|be sure)[,:]? (?:to|that you|you|that we|we)? ?(?:always|never)\\b`,
    `^(?:${HENCEFORTH}|next time)\\b[,:]? (?:please )?${SUBJECT}(?:always|never|${IMPERATIVE})\\b`,
    `^(?:stop|${IMPERATIVE})\\b.{3,}\\b(?:${HENCEFORTH}|ever again)\\W*$`,
    '^(?:whenever|every time|each time|any time) you \\w+',
    '^i (?:always |much )?prefer (?:that )?you\\b',
  ].join('|'),
);

const ORDER = '都|要|不要|别|请|先|用|一律|记得|只|不用|不准|必须';
const CHINESE_WISH = new RegExp(
  [
    `(?:^|[，,：:])\\s*(?:请|你|记住|记得)?(?:以后|今后|往后|之后都|从现在(?:起|开始)|下次)[^。]{0,20}?(?:${ORDER})`,
    '^(?:请|你|记住|记得)?(?:永远|一律|千万|绝对|始终)(?:都|要|不要|别|不|用|使用)',
    '^(?:请|你|记住|记得)?每次[^。]{1,20}(?:都要|都先|都必须|记得|要先|请先)',
  ].join('|'),
);
/** The patterns above are slow to compile, and most histories never need them. */
const MAY_BE_WISH =
  /always|ever\b|now on|here on|forward|future| time|prefer|[以今往之]后|现在|[下每]次|永远|一律|千万|绝对|始终/i;
/** A question, or a report of what the product does. */
const NO_WISH = /[?？]\s*$|[吗呢]\W*$|都会|就会|可能|还是/;

/** The standing wishes that the person addressed to the agent, in their own words. */
export function statedWishes(episode: Episode): Remark[] {
  return messagesOf(episode)
    .filter((message) => MAY_BE_WISH.test(simplified(message)))
    .flatMap(sentencesOf)
    .filter(isWish)
    .map((text) => ({ text, episode }));
}

export function isWish(sentence: string): boolean {
  const plain = simplified(sentence).toLowerCase().replaceAll('’', "'");
  return !NO_WISH.test(plain) && (ENGLISH_WISH.test(plain) || CHINESE_WISH.test(plain));
}

/** What the person typed in an episode, if it is short enough to be all their own. */
export function messagesOf({ start, request, correction, calls }: Episode): string[] {
  // Any other correction is the request of the next episode, and is counted there.
  const refusal = calls.some((call) => call.status === 'refused') ? correction : undefined;
  const messages = [start === 'typed' ? request : undefined, refusal];
  return messages.flatMap((text) => (text && text.length <= LONGEST_MESSAGE ? text : []));
}

function sentencesOf(message: string): string[] {
  // What follows a line that ends with a colon was pasted.
  const [typed = ''] = message.replace(NOT_THEIR_WORDS, '').split(/[:：]\s*\n/);
  return typed
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim().replace(OPENING, '').replace(CLOSING, ''))
    .filter((sentence) => sentence.length <= LONGEST_WISH && !sentence.includes(REDACTED));
}
