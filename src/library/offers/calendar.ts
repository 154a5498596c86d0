import ical, { type EventInstance, type VEvent } from 'node-ical';
import type { Span } from '../../recall/context-files.ts';
import { messageOf } from '../../text/error.ts';
import { asTyped, decode, readBytes } from '../../text/file.ts';
import { LIMITS } from '../../text/limits.ts';
import { clockIn, DAY_MS, HOUR_MS } from '../../text/local-time.ts';
import { groupBy } from '../../text/tally.ts';

export interface CalendarEvent {
  title: string;
  from: number;
  to: number;
}

export interface Calendar {
  events: CalendarEvent[];
  /** Each event that could not be read, with the cause. */
  skipped: string[];
}

/** A long line goes on in one that starts with a space. */
const FOLD = /(?<![\r\n])[\r\n]+[ \t]/g;
const NEXT_PART = /^(?=BEGIN:V(?:EVENT|TODO|JOURNAL|TIMEZONE)$|END:VCALENDAR$)/m;

/** The events of an `.ics` file in a span of time, with each repeat as one of its own. */
export function readCalendar(path: string, span: Span, timeZone?: string): Calendar {
  const parts = calendarText(path).split(NEXT_PART);
  const partsOf = (kind: string) => parts.filter((part) => part.startsWith(`BEGIN:${kind}\n`));
  const head = [...partsOf('VCALENDAR'), ...partsOf('VTIMEZONE')].join('');
  const parse = (events: string) => eventsIn(`${head}${events}END:VCALENDAR`, span, timeZone);
  // A fault in the time zones is the whole file's.
  parse('');
  const skipped: string[] = [];

  /** One bad event makes the parser throw, so the series are halved until it stands alone. */
  function read(series: string[][]): CalendarEvent[] {
    const text = series.flat().join('');
    try {
      return parse(text);
    } catch (error) {
      const half = Math.floor(series.length / 2);
      if (half > 0) return [...read(series.slice(0, half)), ...read(series.slice(half))];
      skipped.push(`the event "${propertyOf(text, 'SUMMARY')}" is skipped: ${messageOf(error)}`);
      return [];
    }
  }

  // An event and its moved or cancelled repeats have one id.
  const series = groupBy(partsOf('VEVENT'), (event) => propertyOf(event, 'UID') || event);
  return { events: read([...series.values()]), skipped };
}

const propertyOf = (event: string, name: string) =>
  new RegExp(`^${name}(?:;[^:\\n]*)?:(.*)`, 'm').exec(event)?.[1] ?? '';

function eventsIn(text: string, [from, to]: Span, timeZone?: string): CalendarEvent[] {
  const range = { from: new Date(from), to: new Date(to), expandOngoing: true };
  const toUsersZone = moverTo(timeZone);
  return Object.values(ical.sync.parseICS(text))
    .flatMap((it) =>
      it?.type === 'VEVENT' && it.start
        ? ical.expandRecurringEvent(withWritableZones(it), range)
        : [],
    )
    .filter(({ event }) => event.status !== 'CANCELLED')
    .map((instance) => {
      const place = isFloating(instance) ? toUsersZone : (time: number) => time;
      const { summary = '', start, end } = instance;
      const title = typeof summary === 'string' ? summary : summary.val;
      return { title, from: place(start.getTime()), to: place(end.getTime()) };
    });
}

/**
 * The parser finds no event, and says nothing, where lines end in another way or in spaces.
 * A line may be folded within a character, so its bytes are joined before they are text.
 */
function calendarText(path: string): string {
  const saved = readBytes(path, LIMITS.calendar).toString('latin1');
  const unfolded = Buffer.from(saved.replace(FOLD, ''), 'latin1');
  const lines = asTyped(decode(unfolded))
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  if (!lines.includes('END:VCALENDAR')) throw new Error('it is no whole iCalendar file');
  return lines.join('\n');
}

/** The library assigns to zones that it has made read-only, which throws in our strict bundle. */
function withWritableZones(event: VEvent): VEvent {
  for (const { start, end } of [event, ...Object.values(event.recurrences ?? {})]) {
    for (const date of [start, end]) {
      if (date) Object.defineProperty(date, 'tz', { writable: true });
    }
  }
  return event;
}

const isFloating = ({ isFullDay, event }: EventInstance) => isFullDay || !event.start.tz;

/** The parser puts a date or time that names no zone in the machine's, which may not be the user's. */
function moverTo(timeZone: string | undefined): (time: number) => number {
  const [machines, users] = [clockIn(undefined), clockIn(timeZone)];
  return (time) => {
    const [here, there] = [machines(time), users(time)];
    return time + Math.round((here.day - there.day) * DAY_MS + (here.hour - there.hour) * HOUR_MS);
  };
}
