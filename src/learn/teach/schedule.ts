import type { TimeTrigger } from '../../skill/procedure.ts';
import { anyOf } from '../../text/patterns.ts';
import { chineseTimeIn } from './chinese-time.ts';
import { englishTimeIn } from './english-time.ts';
import { EVERY_DAY } from './weekdays.ts';

/** A recurring time as someone said it. */
export interface SaidTime {
  words: string;
  /** The last three fields of a cron line. */
  days: string;
  part?: DayPart;
  clock?: Clock;
}

export interface Clock {
  hour: number;
  minute: number;
  /** The hour cannot mean its twin twelve hours later, as in "06:30" or "5pm". */
  isExact: boolean;
}

export type DayPart = keyof typeof START_OF;

const START_OF = { beforeDawn: 2, morning: 9, noon: 12, afternoon: 14, evening: 18, night: 20 };
const WORKING_HOURS = { start: 9, window: '9h' };
/** "At night at 4" is after midnight, and "at night at 5" before it. */
const END_OF_NIGHT = 5;
/** "At 5" is hardly ever before dawn. */
const EARLIEST_BARE_HOUR = 7;

/** A schedule that is only half understood would fire at the wrong times. */
const QUALIFIED = /\b(?:except|but not|other than|fortnight|until)\b|除了|除外|[单雙双單][周週]/i;
/** Straight after the time, these would change it. */
const GOES_ON = /^,? ?(?:from|between|at|by) \d|^ (?:UTC|GMT|[A-Z]{1,2}[SD]?T)\b|^[到至]/;
const RECURS = new RegExp(
  anyOf(
    /\bevery (?:\S+ ){0,2}(?:minute|hour|\w*day|week|month|quarter|year)/,
    /^(?:daily|weekly|monthly),/,
    /(?:^|[，,])(?:每|隔).{0,4}?(?:分[钟鐘]|小[时時]|[天日周週月季年]|星期)/,
  ),
  'i',
);

export interface Scheduled {
  time?: TimeTrigger;
  words?: string;
  /** The sentence without those words. */
  rest: string;
  /** It seems to name a recurring time, but none could be read. */
  isUnread: boolean;
}

export function scheduleIn(sentence: string): Scheduled {
  const said = englishTimeIn(sentence) ?? chineseTimeIn(sentence);
  const time = said && isWhole(said, sentence) ? triggerOf(said) : undefined;
  if (!said || !time) return { rest: sentence, isUnread: Boolean(said) || RECURS.test(sentence) };
  return { time, words: said.words, rest: sentence.replace(said.words, ''), isUnread: false };
}

function isWhole({ words }: SaidTime, sentence: string): boolean {
  const after = sentence.slice(sentence.indexOf(words) + words.length);
  return !QUALIFIED.test(sentence) && !GOES_ON.test(after);
}

function triggerOf({ days, part, clock }: SaidTime): TimeTrigger | undefined {
  if (clock) {
    // "Friday night at 1" falls on a Saturday, which the day fields do not say.
    const isOnAnotherDay = days !== EVERY_DAY && isPastMidnight(clock, part);
    if (clock.hour > 23 || clock.minute > 59 || isOnAnotherDay) return undefined;
    return { cron: `${clock.minute} ${hourOf(clock, part)} ${days}` };
  }
  if (part) return { cron: `0 ${START_OF[part]} ${days}` };
  return { cron: `0 ${WORKING_HOURS.start} ${days}`, window: WORKING_HOURS.window };
}

function isPastMidnight({ hour }: Clock, part?: DayPart): boolean {
  if (hour === 12) return part === 'evening' || part === 'night';
  return part === 'night' && hour < END_OF_NIGHT;
}

function hourOf(clock: Clock, part?: DayPart): number {
  const { hour, isExact } = clock;
  if (isExact || hour > 12 || part === 'morning') return hour;
  if (part === 'beforeDawn' || isPastMidnight(clock, part)) return hour % 12;
  const isAfterNoon = (part !== undefined && part !== 'noon') || hour < EARLIEST_BARE_HOUR;
  return isAfterNoon ? (hour % 12) + 12 : hour;
}
