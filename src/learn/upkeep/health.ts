import { dayOf } from '../../text/local-time.ts';
import { groupBy, share, sum } from '../../text/tally.ts';

/** One time that a skill came up. `faulted` is a correction or a rejection. */
export interface Trial {
  at: number;
  result: 'accepted' | 'faulted' | 'silent' | 'ignored';
}

/** A share, with the bounds that its few trials leave open. All are from 0 to 1. */
export interface Interval {
  low: number;
  high: number;
}

export interface Health {
  /** 1 for a skill that nobody has judged, and from 0 to 2. */
  weight: number;
  /** How often it was taken up when it came up. */
  trigger: Interval;
  /** How often its use passed without a correction or rejection. */
  success: Interval;
  freshness: number;
  /** The product of the three, with each rate given the benefit of the doubt. */
  score: number;
}

const LATEST_DAYS = 30;
/** In days on which the project was worked on. */
const HALF_LIFE = 30;
/** A new skill counts as accepted on this many days, and as faulted on as many. */
const PRIOR_DAYS = 2;
/** For intervals of 95%. */
const Z = 1.96;

/** `trials` come oldest first. Each day has one vote, so that one bad day is one bad mark. */
export function healthOf(trials: readonly Trial[], idleDays: number): Health {
  const uses = trials.filter(({ result }) => result !== 'ignored');
  const verdicts = uses.filter(({ result }) => result !== 'silent');
  const approval = dailyVotes(verdicts, 'faulted');
  const standing = (PRIOR_DAYS + total(approval)) / (2 * PRIOR_DAYS + approval.length);

  const trigger = intervalOf(dailyVotes(trials, 'ignored'));
  const success = intervalOf(dailyVotes(uses, 'faulted'));
  const freshness = freshnessAfter(idleDays);
  const score = trigger.high * success.high * freshness;
  return { weight: 2 * standing * freshness, trigger, success, freshness, score };
}

const freshnessAfter = (idleDays: number) => 0.5 ** (idleDays / HALF_LIFE);
const total = (votes: number[]) => sum(votes, (vote) => vote);

/** For each day, the share of its trials that did not end in `miss`. */
function dailyVotes(trials: readonly Trial[], miss: Trial['result']): number[] {
  const days = [...groupBy(trials, ({ at }) => dayOf(at)).values()].slice(-LATEST_DAYS);
  return days.map((day) => share(day, ({ result }) => result !== miss));
}

/** Wilson's score interval. */
function intervalOf(votes: number[]): Interval {
  const [hits, count] = [total(votes), votes.length];
  if (count === 0) return { low: 0, high: 1 };
  const middle = (hits + Z ** 2 / 2) / (count + Z ** 2);
  const reach = (Z * Math.sqrt((hits * (count - hits)) / count + Z ** 2 / 4)) / (count + Z ** 2);
  return { low: Math.max(0, middle - reach), high: Math.min(1, middle + reach) };
}
