import type { Episode } from '../../episode/episode.ts';
import { clauses } from '../../text/clauses.ts';
import { terms } from '../../text/tokens.ts';
import { sessionsOf } from '../evidence.ts';
import { groupBy, groupByEach, overlap, share } from '../tally.ts';
import { messagesOf, type Remark } from './stated.ts';

const ALIKE = 0.6;
const FEWEST_SESSIONS = 3;
const MOST_TOGETHER = 2;
const FOR_NOW = /\b(yet|for now|this time)\b|^先|暂|暫|这次|這次/i;
/** It reports or asks, where a wish would order. */
const NO_ORDER =
  /^(i|it|this|that|the|there|they|why|what|how|is|are|does|still|looks?)\b|^[我它这這那还還]/i;

interface Rider extends Remark {
  negated: boolean;
  terms: Set<string>;
}

/** The things that the person keeps adding to other requests, like "and keep it short". */
export function repeatedWishes(episodes: readonly Episode[]): Remark[][] {
  const riders = episodes.flatMap(ridersOf);
  const byTerm = groupByEach(riders, (rider) => rider.terms);
  const taken = new Set<Rider>();

  const groups = riders.flatMap((rider) => {
    if (taken.has(rider)) return [];
    const related = new Set([...rider.terms].flatMap((term) => byTerm.get(term) ?? []));
    const alike = [...related].filter(
      (it) =>
        !taken.has(it) && it.negated === rider.negated && overlap(it.terms, rider.terms) >= ALIKE,
    );
    if (sessionsOf(alike) < FEWEST_SESSIONS) return [];
    for (const member of alike) taken.add(member);
    return [alike];
  });
  // Several wishes that always come together are a snippet that the person pastes.
  const wishesIn = groupBy(groups.flat(), (rider) => rider.episode);
  const isPasted = ({ episode }: Rider) => (wishesIn.get(episode)?.length ?? 0) > MOST_TOGETHER;
  return groups.filter((group) => share(group, isPasted) < 0.5);
}

function ridersOf(episode: Episode): Rider[] {
  return messagesOf(episode).flatMap((message) => {
    const parts = clauses(message);
    const isRefusal = message !== episode.request;
    return parts.flatMap(({ text, negated }, i) => {
      const words = new Set(terms(text));
      const isRider = negated || isRefusal || i > 0;
      const isWish =
        isRider && !FOR_NOW.test(text) && !NO_ORDER.test(text) && !/https?:|\d/.test(text);
      return isWish && words.size >= 2 && words.size <= 10
        ? { text, episode, negated, terms: words }
        : [];
    });
  });
}
