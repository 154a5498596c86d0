import { localDayOf } from '../../text/local-time.ts';
import { groupBy, share, sum } from '../../text/tally.ts';

/** One time that a skill came up. `faulted` is a failure, a correction or a rejection. */
export interface Trial {
  at: number;
  result: 'accepted' | 'faulted' | 'silent' | 'ignored';
}

export interface Health {
  /** 1 for a skill that nobody has judged, and from 0 to 2. */
  weight: number;
  /** How often it was taken up when it came up, at best. */
  trigger: number;
  /** How often its use passed without a fault, at best. */
  success: number;
  /** It halves with every `HALF_LIFE` days worked without the skill. */
  freshness: number;
  /** The product of the three. */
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

  const trigger = atBest(dailyVotes(trials, 'ignored'));
  const success = atBest(dailyVotes(uses, 'faulted'));
  const freshness = 0.5 ** (idleDays / HALF_LIFE);
  const score = trigger * success * freshness;
  return { weight: 2 * standing * freshness, trigger, success, freshness, score };
}

const total = (votes: number[]) => sum(votes, Number);

/** For each day, the share of its trials that did not end in `miss`. */
function dailyVotes(trials: readonly Trial[], miss: Trial['result']): number[] {
  const days = [...groupBy(trials, ({ at }) => localDayOf(at)).values()].slice(-LATEST_DAYS);
  return days.map((day) => share(day, ({ result }) => result !== miss));
}

/** The top of Wilson's score interval: the best share that these few votes leave open. */
function atBest(votes: number[]): number {
  const [hits, count] = [total(votes), votes.length];
  if (count === 0) return 1;
  const reach = Z * Math.sqrt((hits * (count - hits)) / count + Z ** 2 / 4);
  return Math.min(1, (hits + Z ** 2 / 2 + reach) / (count + Z ** 2));
}
