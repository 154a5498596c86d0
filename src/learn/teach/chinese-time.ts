import type { DayPart, SaidTime } from './schedule.ts';
import { EVERY_DAY, onDayOfMonth, onWeekdays, WEEKEND, WORKING_DAYS } from './weekdays.ts';

const PARTS: [DayPart, RegExp][] = [
  ['beforeDawn', /凌晨/],
  ['morning', /早上|早晨|上午|早/],
  ['noon', /中午/],
  ['afternoon', /下午/],
  ['evening', /傍晚|下班[前后後时時]/],
  ['night', /晚上|夜[里裡]|晚/],
];
const DIGITS = '零一二三四五六七八九';
const NUMBER = `(?:\\d{1,2}|[${DIGITS}十两兩]{1,3})`;
const DAY_OF_MONTH =
  '(?:3[01]|[12]\\d|[1-9]|三十一?|二?十[一二三四五六七八九]?|[一二三四五六七八九])';
const WEEK = '(?:[周週]|星期|[礼禮]拜)';
/** "每周一次" counts, "每周日志" is a log, and "三点" after a day is its hour. */
const DAY = '[一二三四五六日天](?![次条條个個份篇遍些点點天]|(?<=日)[志誌报報程常])';
const PART = PARTS.map(([, { source }]) => source).join('|');

const RECURRENCE = [
  `${WEEK}的?${WEEK}?(?<weekdays>${DAY}(?:[、和与與到至]?${WEEK}?${DAY}){0,6})`,
  `月的?(?<monthDay>${DAY_OF_MONTH} ?[号號日]|月?[初底末]|第一天|最[后後]一天)`,
  '工作日|[周週]末|天|日(?![志誌报報程常])|(?=早|晚)',
].join('|');
const O_CLOCK = '(?:[:：]|[点點](?:[钟鐘]|整(?![理合]))?)';
const CLOCK = `(?<hour>${NUMBER}) ?${O_CLOCK} ?(?<minute>半|[一三]刻|\\d\\d分?|${NUMBER}分)?`;
const PARTS_OF_HOUR: Record<string, number> = { 一刻: 15, 半: 30, 三刻: 45 };
const TIME = `在?每逢?[个個]? ?(?:${RECURRENCE})(?:的?(?:${PART}))? ?(?:${CLOCK})?`;
/** Followed by 的, as in "每天的日志", it says what and not when. */
const SAID = new RegExp(`(?<=^|[，,。；请請我在后後])${TIME}(?:的[时時]候|都)?(?!的)`);

export function chineseTimeIn(sentence: string): SaidTime | undefined {
  const found = SAID.exec(sentence);
  if (!found) return undefined;
  const [words] = found;
  const { weekdays, monthDay, hour, minute = '0' } = found.groups ?? {};
  const clock = {
    hour: numberOf(hour ?? ''),
    minute: PARTS_OF_HOUR[minute] ?? numberOf(minute),
    isExact: /^[0零]/.test(hour ?? ''),
  };
  return {
    words,
    days: daysOf(words, weekdays, monthDay),
    part: PARTS.find(([, pattern]) => pattern.test(words))?.[0],
    clock: hour ? clock : undefined,
  };
}

function daysOf(words: string, weekdays?: string, monthDay?: string): string {
  if (monthDay) return onDayOfMonth(/[底末最]/.test(monthDay) ? 'last' : numberOf(monthDay) || 1);
  if (weekdays) {
    const named = weekdays.match(/[一二三四五六日天到至]/g) ?? [];
    return onWeekdays(named.map((it) => ('到至'.includes(it) ? 'to' : digitOf(it))));
  }
  if (words.includes('工作日')) return WORKING_DAYS;
  return words.includes('末') ? WEEKEND : EVERY_DAY;
}

/** The number below a hundred that a text starts with, in either script. */
function numberOf(text: string): number {
  if (/^\d/.test(text)) return Number.parseInt(text, 10);
  const [, tens = '', ten, ones = ''] =
    /^(?:(.)?(十))?零?(.)?/.exec(text.replace(/[两兩]/, '二')) ?? [];
  return (ten ? (digitOf(tens) || 1) * 10 : 0) + digitOf(ones);
}

/** Any other character is 0, which is also the number of Sunday: 日 or 天. */
const digitOf = (character: string) => Math.max(DIGITS.indexOf(character), 0);
