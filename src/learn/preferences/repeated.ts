import type { Episode } from '../../episode/episode.ts';
import { clauses } from '../../text/clauses.ts';
import { simplified } from '../../text/simplified.ts';
import {
  groupByEach,
  maxBy,
  neighbourPairs,
  overlap,
  prevailing,
  share,
} from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';
import { meets, RECURRING_BAR, sessionsOf } from '../evidence.ts';
import { AGENT_VERB, messagesOf, type Remark } from './stated.ts';

/** Something that the person keeps asking for, in whatever words. */
interface RepeatedWish {
  /** The two terms that the remarks have in common. */
  phrase: string;
  /** The plainest of the remarks, from where the wish begins. */
  quote: string;
  remarks: Remark[];
}

const MOST_WISHES = 4;
const LONGEST_QUOTE = 90;
const MOST_WISH_TERMS = 6;
const LINK_OR_AT_SIGN = /https?:\S+|(?<!\S)@/g;

/** Words that say how to work, or that the agent left something out, rather than what to build. */
const MANNER = new RegExp(
  [
    '\\b(?:us(?:e|ing)|follow|delegate|ask me|(?:reply|answer|respond) in|be (?:concise|brief))\\b',
    '\\b(?:remember to|make sure|ensure|you (?:missed|forgot))\\b',
    '\\balso (?:update|run|check|document)\\b',
    '\\bin a (?:new |separate )?(?=\\w+ (?:branch|commit|worktree))',
    `^(?:don'?t|do not|no need to) (?:${AGENT_VERB})\\b|^(?:keep|avoid|without)\\b`,
    '记得|别忘|不要|不用|^别|使用|^请?用|顺便',
  ].join('|'),
  'i',
);
/** A wish for now does not carry over to the next task. */
const PASSING = /\b(yet|for now|this time)\b|^先|暂|这次/i;
const CLAUSE_JOINT = new RegExp(
  `(?= (?:and (?:then|${AGENT_VERB})|to|for|where|when|so|because) | ?[(+])`,
);
const VERBS = new Set(terms(AGENT_VERB));

interface Mention extends Remark {
  negated: boolean;
  pairs: Set<string>;
  /** The clause from its word of manner on, if it has one, and the pairs just after that word. */
  wish?: { text: string; pairs: Set<string> };
  /** The terms of the whole message. */
  task: Set<string>;
}

/** `routineTerms` are the words for each routine, which needs no preference besides. */
export function repeatedWishes(
  episodes: readonly Episode[],
  routineTerms: Set<string>[],
): RepeatedWish[] {
  const mentions = episodes.flatMap(mentionsIn);
  const wished = groupByEach(mentions, ({ wish }) => wish?.pairs ?? []);
  const byPair = groupByEach(mentions, ({ pairs }) =>
    [...pairs].filter((pair) => wished.has(pair)),
  );

  const groups = [...wished]
    .flatMap(([phrase, wishes]) => {
      const negated = share(wishes, (it) => it.negated) > 0.5;
      const remarks = (byPair.get(phrase) ?? []).filter((it) => it.negated === negated);
      const isWish = sessionsOf(wishes) >= 2 && meets(remarks, RECURRING_BAR);
      const isRoutine = !negated && routineTerms.some((known) => saysNoMoreThan(phrase, known));
      if (!isWish || isRoutine || !spansTasks(phrase, remarks) || isPasted(remarks)) return [];
      return { phrase, remarks };
    })
    .sort((a, b) => b.remarks.length - a.remarks.length);

  return distinct(groups)
    .slice(0, MOST_WISHES)
    .map(({ phrase, remarks }) => ({ phrase, remarks, quote: plainest(phrase, remarks) }));
}

function mentionsIn(episode: Episode): Mention[] {
  return messagesOf(episode).flatMap((message) => {
    const task = new Set(terms(message));
    return clauses(message.replace(LINK_OR_AT_SIGN, '')).flatMap(({ text: clause, negated }) => {
      const text = clause.replace(/[.!。！]+$| and$/, '');
      const plain = simplified(text);
      if (PASSING.test(plain)) return [];
      const at = plain.search(MANNER);
      const wish = at < 0 ? undefined : wishOf(text.slice(at));
      return { text, episode, negated, task, wish, pairs: pairsOf(terms(text)) };
    });
  });
}

const pairsOf = (said: string[]) => new Set(neighbourPairs(said));
const wishOf = (text: string) => ({ text, pairs: pairsOf(terms(text).slice(0, MOST_WISH_TERMS)) });

const saysNoMoreThan = (phrase: string, known: Set<string>) =>
  phrase.split(' ').every((term) => known.has(term) || VERBS.has(term));

/** What always comes with the same task is a part of that task. */
function spansTasks(phrase: string, remarks: Mention[]): boolean {
  const taskOf = ({ task }: Mention) => new Set([...task].filter((term) => !phrase.includes(term)));
  const pairs = remarks.flatMap((a, i) => remarks.slice(i + 1, i + 4).map((b) => ({ a, b })));
  const apart = pairs.filter(({ a, b }) => a.episode.session !== b.episode.session);
  return share(apart, ({ a, b }) => overlap(taskOf(a), taskOf(b)) >= 0.4) < 0.3;
}

interface Group {
  phrase: string;
  remarks: Mention[];
}

/** A longer wish has several pairs, which pick out the same remarks. */
function distinct(groups: Group[]): Group[] {
  const taken = new Set<Mention>();
  return groups.filter(({ remarks }) => {
    if (share(remarks, (remark) => taken.has(remark)) >= 0.5) return false;
    for (const remark of remarks) taken.add(remark);
    return true;
  });
}

/** The very same line, again and again in messages of many lines, is pasted. */
function isPasted(remarks: Mention[]): boolean {
  const isLong = ({ episode }: Mention) => episode.request.split('\n').length > 3;
  const texts = remarks.map(({ text }) => text);
  return share(remarks, isLong) >= 0.7 && prevailing(texts, 0.6) !== undefined;
}

/** The shortest wording, which has the least of any one task in it. An order beats a complaint. */
function plainest(phrase: string, remarks: Mention[]): string {
  const texts = remarks.flatMap(({ wish }) => (wish?.pairs.has(phrase) ? wish.text : []));
  const cut = texts.map((text) => upToPhrase(text, phrase));
  const isOrder = (text: string) => !/^(using|you|in a)\b/i.test(text);
  const best = maxBy(cut, (text) => (isOrder(text) ? LONGEST_QUOTE : 0) - text.length);
  return (best ?? '').slice(0, LONGEST_QUOTE);
}

/** The text up to the first joint after the phrase. */
function upToPhrase(text: string, phrase: string): string {
  let start = '';
  for (const part of text.split(CLAUSE_JOINT)) {
    start += part;
    if (pairsOf(terms(start)).has(phrase)) break;
  }
  return start;
}
