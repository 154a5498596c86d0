import type { Episode } from '../../episode/episode.ts';
import { clauses } from '../../text/clauses.ts';
import { simplified } from '../../text/simplified.ts';
import { terms } from '../../text/tokens.ts';
import { sessionsOf } from '../evidence.ts';
import { groupBy, groupByEach, overlap, share } from '../tally.ts';
import { AGENT_VERB, messagesOf, type Remark } from './stated.ts';

const ALIKE = 0.6;
const FEWEST_SESSIONS = 3;
const MOST_TOGETHER = 2;
const MOST_WISHES = 3;

const ORDER = new RegExp(
  `^((and|also|please|but) )*((don'?t|do not) )?(${AGENT_VERB})\\b|^(记得|不要|不用|别|请|要|用|顺便|跟我)`,
  'i',
);
/** A wish for now, or one about the thing in hand, does not carry over to the next task. */
const PASSING = /\b(yet|for now|it|them|this|that|these|those|same)\b|^先|暂|这|那|它|https?:|\d/i;

/** A wish that rides along with a request. */
interface Rider extends Remark {
  negated: boolean;
  terms: Set<string>;
  /** The terms of the rest of the message. */
  task: Set<string>;
}

/** The things that the person keeps adding to unrelated requests, like "and keep replies short". */
export function repeatedWishes(episodes: readonly Episode[]): Remark[][] {
  const groups = alikeGroups(episodes.flatMap(ridersOf)).filter(ridesOnUnrelatedTasks);
  // Several wishes that always come together are a snippet that the person pastes.
  const wishesIn = groupBy(groups.flat(), (rider) => rider.episode);
  const isPasted = ({ episode }: Rider) => (wishesIn.get(episode)?.length ?? 0) > MOST_TOGETHER;
  return groups
    .filter((group) => share(group, isPasted) < 0.5)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_WISHES);
}

function ridersOf(episode: Episode): Rider[] {
  return messagesOf(episode).flatMap((message) => {
    const parts = clauses(message);
    const isRefusal = message !== episode.request;
    return parts.flatMap(({ text, negated }, i) => {
      const plain = simplified(text);
      if (!(negated || isRefusal || i > 0) || !ORDER.test(plain) || PASSING.test(plain)) return [];
      const own = new Set(terms(text));
      const task = new Set(terms(message).filter((term) => !own.has(term)));
      return own.size >= 2 && own.size <= 10 ? { text, episode, negated, terms: own, task } : [];
    });
  });
}

function alikeGroups(riders: Rider[]): Rider[][] {
  const byTerm = groupByEach(riders, (rider) => rider.terms);
  const taken = new Set<Rider>();
  return riders.flatMap((rider) => {
    if (taken.has(rider)) return [];
    const related = new Set([...rider.terms].flatMap((term) => byTerm.get(term) ?? []));
    const isAlike = (other: Rider) =>
      other.negated === rider.negated && overlap(other.terms, rider.terms) >= ALIKE;
    const alike = [...related].filter((other) => !taken.has(other) && isAlike(other));
    if (sessionsOf(alike) < FEWEST_SESSIONS) return [];
    for (const member of alike) taken.add(member);
    return [alike];
  });
}

/** What always comes with the same task is a part of that task. */
function ridesOnUnrelatedTasks(group: Rider[]): boolean {
  const pairs = group.flatMap((rider, i) =>
    group.slice(i + 1, i + 4).map((it) => [rider, it] as const),
  );
  return share(pairs, ([a, b]) => overlap(a.task, b.task) >= 0.2) < 0.3;
}
