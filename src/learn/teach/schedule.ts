import type { TimeTrigger } from '../../skill/procedure.ts';
import { chineseTimeIn } from './chinese-time.ts';
import { englishTimeIn } from './english-time.ts';

/** A recurring time as someone said it. */
export interface SaidTime {
  words: string;
  /** The last three fields of a cron line. */
  days: string;
  part?: DayPart;
  /** `isExact` is set where the hour cannot mean its twin twelve hours later. */
  clock?: { hour: number; minute: number; isExact: boolean };
}

export type DayPart = keyof typeof START_OF;

const START_OF = { morning: 9, noon: 12, afternoon: 14, evening: 18, night: 20 };
const WORKING_DAY = { hour: 9, window: '9h' };
/** "At 5" is hardly ever before dawn. */
const EARLIEST_BARE_HOUR = 7;

/** A schedule that is only half understood would fire at the wrong times. */
const QUALIFIED = /\b(?:except|but not|other than|fortnight|until)\b|除了|除外|[单雙双單][周週]/i;
/** Straight after the time, these would change it. */
const GOES_ON = /^,? ?(?:from|between|at|by) \d|^ (?:UTC|GMT|[A-Z]{1,2}[SD]?T)\b|^[到至]/;
const RECURS =
  /\bevery (?:\S+ ){0,2}(?:minute|hour|\w*day|week|month|quarter|year)|^(?:daily|weekly|monthly),|(?:^|[，,])(?:每|隔).{0,4}?(?:分[钟鐘]|小[时時]|[天日周週月季年]|星期)/i;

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
    const isValid = clock.hour < 24 && clock.minute < 60;
    return isValid ? { cron: `${clock.minute} ${hourOf(clock, part)} ${days}` } : undefined;
  }
  if (part) return { cron: `0 ${START_OF[part]} ${days}` };
  return { cron: `0 ${WORKING_DAY.hour} ${days}`, window: WORKING_DAY.window };
}

function hourOf({ hour, isExact }: NonNullable<SaidTime['clock']>, part?: DayPart): number {
  if (isExact || hour > 12 || part === 'morning') return hour;
  if (part === 'night' && (hour === 12 || hour < 5)) return hour % 12;
  const isLate = (part !== undefined && part !== 'noon') || hour < EARLIEST_BARE_HOUR;
  return isLate ? (hour % 12) + 12 : hour;
}
