import type { Clock, DayPart, SaidTime } from './schedule.ts';
import { EVERY_DAY, onDayOfMonth, onWeekdays, WEEKEND, WORKING_DAYS } from './weekdays.ts';

const DAY_STEMS = ['sun', 'mon', 'tues', 'wednes', 'thurs', 'fri', 'satur'];
const DAY = `(?:${DAY_STEMS.join('|')})day`;
const MORE_DAYS = `(?:(?:,? and |, ?| to | through | ?[-–] ?)${DAY}s?){0,6}`;
const PART = 'morning|noon|afternoon|evening|night';
const NTH = '(?:first|last|(?:[12]?[1-9]|[123]0|31)(?:st|nd|rd|th))';
const EVERY = '(?:every|each)';

const RECURRENCE = [
  `${EVERY} (?:week on )?${DAY}s?${MORE_DAYS}`,
  `${EVERY} (?:week ?day|work ?day|working day|weekend|day|${PART})`,
  `on (?:${DAY}s${MORE_DAYS}|weekdays|weekends)`,
  `(?:on|at) the (?:${NTH}(?: day)?|start|beginning|end) of ${EVERY} month`,
  `${EVERY} month on the ${NTH}(?: day)?`,
].join('|');
const CLOCK = '(?:at|around) (?:noon|\\d{1,2}(?:[:.]\\d\\d)?(?: ?(?:[ap]m|[ap]\\.m\\.|o.clock))?)';
const OF_DAY = `(?:${CLOCK}|(?:in the |at )?(?:${PART})s?)`;
const TIME = `(?:${OF_DAY},? )?(?:${RECURRENCE})(?:,? ${OF_DAY}){0,2}(?![\\w'’:])`;

/** In the middle of a clause, as in "list each day's totals", it says what and not when. */
const SAID = new RegExp(`(?<=^|[,.;] ?)${TIME}|\\b(?!each)${TIME}(?= ?(?:[,.;]|$))`, 'i');

export function englishTimeIn(sentence: string): SaidTime | undefined {
  const words = SAID.exec(sentence)?.[0];
  if (!words) return undefined;
  const text = words.toLowerCase();
  const part = new RegExp(`\\b(?:${PART})`).exec(text)?.[0] as DayPart | undefined;
  return { words, days: daysOf(text), part, clock: clockOf(text) };
}

function daysOf(text: string): string {
  if (text.includes('month')) {
    const day = /(\d+)(?:st|nd|rd|th)/.exec(text)?.[1] ?? 1;
    return onDayOfMonth(/last|end/.test(text) ? 'last' : Number(day));
  }
  if (/weekend/.test(text)) return WEEKEND;
  if (/week ?day|work/.test(text)) return WORKING_DAYS;
  const named = text.match(new RegExp(`${DAY}|\\bto\\b|through|[-–]`, 'g'));
  const dayOf = (word: string) => DAY_STEMS.indexOf(word.slice(0, -'day'.length));
  return named ? onWeekdays(named.map((it) => (it.endsWith('day') ? dayOf(it) : 'to'))) : EVERY_DAY;
}

function clockOf(text: string): Clock | undefined {
  const found = /(?:at|around) (\d+)(?:[:.](\d\d))?(?: ?([ap])\.?m\b)?/.exec(text);
  if (!found) return undefined;
  const [, digits = '', minute = 0, half] = found;
  const hour = half ? (Number(digits) % 12) + (half === 'p' ? 12 : 0) : Number(digits);
  return { hour, minute: Number(minute), isExact: Boolean(half) || digits.startsWith('0') };
}
