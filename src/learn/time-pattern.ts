import type { TimeTrigger } from '../skill/procedure.ts';
import { clockIn, type LocalTime } from '../text/local-time.ts';
import { count, logChoose, maxBy, share, sum } from '../text/tally.ts';

/** A time of the week at which something keeps being asked for. */
export interface TimePattern {
  /** Like `Friday afternoons`. */
  says: string;
  /** From 0 for Sunday. Without one it is every working day. */
  weekday?: number;
  /** Without one it is the whole day. */
  part?: (typeof PARTS)[number]['name'];
  trigger: TimeTrigger;
  /** On how many such days it was asked for, and on how many the person worked then. */
  asked: number;
  worked: number;
}

interface Period extends Pick<TimePattern, 'says' | 'weekday' | 'part'> {
  from: number;
  to: number;
}

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const PARTS = [
  { name: 'mornings', from: 5, to: 12 },
  { name: 'afternoons', from: 12, to: 18 },
  { name: 'evenings', from: 18, to: 24 },
] as const;
const PERIODS: Period[] = [
  ...WEEKDAYS.flatMap((day, weekday) => [
    ...PARTS.map(({ name: part, ...hours }) => ({
      says: `${day} ${part}`,
      weekday,
      part,
      ...hours,
    })),
    { says: `${day}s`, weekday, from: 5, to: 24 },
  ]),
  ...PARTS.map(({ name: part, ...hours }) => ({ says: `weekday ${part}`, part, ...hours })),
];

const FEWEST_DAYS = 4;
/** The chance that any period at all looks this good for a habit that keeps no time. */
const MOST_BY_CHANCE = 0.01;
/** The share of requests that fall in the period, and of its days on which there is one. */
const LEAST_SHARE = 0.6;
const LEAST_REGULARITY = 0.5;

/**
 * The period in which `asked` falls far more often than `worked`, the times of all requests.
 * Someone who only works on Friday afternoons does everything then, and has no pattern.
 */
export function timePatternOf(
  asked: number[],
  worked: number[],
  timeZone: string | undefined,
): TimePattern | undefined {
  const clock = clockIn(timeZone);
  const start = Math.min(...asked);
  const asks = sittingsOf(asked.map(clock));
  const requests = worked.filter((time) => time >= start).map(clock);
  const sittings = sittingsOf(requests);

  const patterns = PERIODS.flatMap((period) => {
    const isInPeriod = (time: LocalTime) => holds(period, time);
    const days = (times: LocalTime[]) =>
      new Set(times.filter(isInPeriod).map(({ day }) => day)).size;
    const [asked, worked] = [days(asks), days([...asks, ...sittings])];
    const hits = count(asks, isInPeriod);
    const isSteady = hits >= LEAST_SHARE * asks.length && asked >= LEAST_REGULARITY * worked;
    if (asked < FEWEST_DAYS || !isSteady) return [];
    // A period may be favoured by being often worked in, or by being busy.
    const expected = Math.max(share(sittings, isInPeriod), share(requests, isInPeriod));
    const chance = chanceOfAtLeast(hits, asks.length, expected) * PERIODS.length;
    return chance <= MOST_BY_CHANCE ? { period, asked, worked, chance } : [];
  });
  const best = maxBy(patterns, ({ chance }) => -chance);
  if (!best) return undefined;
  const { says, weekday, part, from, to } = best.period;
  const trigger = { cron: `0 ${from} * * ${weekday ?? '1-5'}`, window: `${to - from}h` };
  return { says, weekday, part, trigger, asked: best.asked, worked: best.worked };
}

/** Whether `timePatternOf` could find anything, which most askings rule out by themselves. */
export function mayKeepTime(asked: number[], timeZone: string | undefined): boolean {
  if (asked.length < FEWEST_DAYS) return false;
  const asks = sittingsOf(asked.map(clockIn(timeZone)));
  const least = Math.max(FEWEST_DAYS, LEAST_SHARE * asks.length);
  return PERIODS.some((period) => count(asks, (time) => holds(period, time)) >= least);
}

/** One time for each part of a day, because requests within one are no separate evidence. */
function sittingsOf(times: LocalTime[]): LocalTime[] {
  const keyOf = ({ day, hour }: LocalTime) => `${day} ${count(PARTS, ({ from }) => from <= hour)}`;
  return [...new Map(times.map((time) => [keyOf(time), time])).values()];
}

function holds({ weekday, from, to }: Period, time: LocalTime): boolean {
  const isWorkingDay = time.weekday >= 1 && time.weekday <= 5;
  const isDay = weekday === undefined ? isWorkingDay : weekday === time.weekday;
  return isDay && from <= time.hour && time.hour < to;
}

/** The binomial distribution's upper tail. */
function chanceOfAtLeast(hits: number, trials: number, each: number): number {
  const tail = Array.from({ length: trials - hits + 1 }, (_, more) => hits + more);
  return sum(tail, (k) => Math.exp(logChoose(trials, k)) * each ** k * (1 - each) ** (trials - k));
}
