import type { Episode } from '../../episode/episode.ts';
import { clauses } from '../../text/clauses.ts';
import { count, overlap } from '../../text/tally.ts';
import { terms } from '../../text/tokens.ts';
import { repeatedWishes } from './repeated.ts';
import { type Remark, statedWishes } from './stated.ts';

export interface Preference {
  /** The person's own words. */
  quote: string;
  topic: Set<string>;
  /** Said as a standing wish, rather than asked for again and again. */
  stated: boolean;
  remarks: Remark[];
  /** The later words that replaced it. */
  replacedBy?: string;
}

const SAME_TOPIC = 0.75;

/** Words that make a sentence a wish, and do not say what it is about. */
const FRAME = new Set(
  terms(`always never ever use make sure remember forward going future next time every whenever
    stop instead rather prefer 以后 今后 不要 永远 一律 每次 记得 记住 下次 现在 开始 都要 使用`),
);
const CHINESE_FRAME =
  /以[后後]|今[后後]|永[远遠]|一律|每次|[记記][得住]|不要|都要?|[请請别別]|使?用/g;

export const topicOf = (text: string) =>
  new Set(terms(text.replace(CHINESE_FRAME, ' ')).filter((term) => !FRAME.has(term)));

export const preferenceKey = ({ quote, topic }: Preference) =>
  `preference:${forbids(quote) ? 'no ' : ''}${[...topic].sort().join(' ')}`;

export function findPreferences(episodes: readonly Episode[], routineTerms: Set<string>[]) {
  const preferences = repeatedWishes(episodes, routineTerms).map(
    ({ phrase, quote, remarks }): Preference => ({
      quote,
      topic: new Set(phrase.split(' ').filter((term) => !FRAME.has(term))),
      stated: false,
      remarks,
    }),
  );

  for (const remark of episodes.flatMap(statedWishes)) {
    const wish = {
      quote: remark.text,
      topic: topicOf(remark.text),
      stated: true,
      remarks: [remark],
    };
    if (wish.topic.size === 0) continue;
    const standing = preferences.filter((preference) => !preference.replacedBy);
    const same = standing.find((earlier) => agrees(earlier, wish));
    if (same) Object.assign(same, { stated: true, remarks: [...same.remarks, remark] });
    else preferences.push(wish);
    for (const earlier of standing) if (contradicts(wish, earlier)) earlier.replacedBy = wish.quote;
  }
  return preferences;
}

const negatedParts = (text: string) =>
  clauses(text.replace(/^(以[后後]|今[后後]|永[远遠])/, '')).filter((clause) => clause.negated);

export const forbids = (quote: string) =>
  negatedParts(quote).some(({ text }) => !/^(instead|rather|without)/i.test(text));

function agrees(a: Preference, b: Preference): boolean {
  if (forbids(a.quote) !== forbids(b.quote)) return false;
  return overlap(a.topic, b.topic) >= SAME_TOPIC && !isSwap(a, b);
}

function contradicts(later: Preference, earlier: Preference): boolean {
  const isAbout = (topic: Set<string>) =>
    count(earlier.topic, (term) => topic.has(term)) >= 0.66 * earlier.topic.size;
  if (forbids(earlier.quote)) return !forbids(later.quote) && isAbout(later.topic);
  const refused = negatedParts(later.quote).map(({ text }) => topicOf(text));
  return (
    refused.some(isAbout) ||
    (forbids(later.quote) && isAbout(later.topic)) ||
    isSwap(later, earlier)
  );
}

/** "Use tabs for indentation", and later "use spaces for indentation". */
function isSwap(a: Preference, b: Preference): boolean {
  const choices = [a, b].map(({ quote }) => /\b(?:use|in) (\S+)|用\s*([a-z]\S*|..)/i.exec(quote));
  const [first, second] = choices.map((match) => (match?.[1] ?? match?.[2])?.toLowerCase());
  if (!first || !second || first === second || forbids(a.quote) || forbids(b.quote)) return false;
  const rest = (it: Preference, choice: string) =>
    topicOf(it.quote.toLowerCase().replace(choice, ' '));
  return overlap(rest(a, first), rest(b, second)) >= SAME_TOPIC;
}
