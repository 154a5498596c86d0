import { Cron } from 'croner';
import { problemOf } from '../../hosts/problem.ts';
import type { Agenda, Span } from '../../recall/context-files.ts';
import type { IndexEntry } from '../../recall/entry.ts';
import type { TimeTrigger } from '../../skill/procedure.ts';
import { clockIn, DAY_MS, HOUR_MS } from '../../text/local-time.ts';
import type { Settings } from '../setting-definitions.ts';
import type { Calendar, CalendarEvent } from './calendar.ts';

/** Long enough for the first session after a holiday to find its offers. */
const AHEAD_MS = 35 * DAY_MS;
const USUAL_WINDOW = '4h';
const UNITS: Record<string, number> = { m: 60_000, h: HOUR_MS, d: DAY_MS };
const PATIENCE = 3;
const FIRST_LONG_REST_MS = 13 * DAY_MS;
const MOST_DOUBLINGS = 3;

interface Outlook {
  now: number;
  timeZone?: string;
}

/** The coming times of these skills. A trigger that cannot be used is named, and the rest go on. */
export async function comingTimes(
  entries: IndexEntry[],
  settings: Settings,
  now: Date,
): Promise<Omit<Agenda, 'basis'>> {
  const outlook = { now: now.getTime(), timeZone: settings['time-zone'] || undefined };
  const skills: Agenda['skills'] = [];
  const problems: Agenda['problems'] = [];
  let calendar: Calendar | undefined;

  for (const { id, skill, schedule, occasions } of entries) {
    const lastDone = occasions?.at(-1)?.at ?? 0;
    const rest = restAfter(schedule?.refusals);
    for (const time of schedule?.times ?? []) {
      try {
        if (time.calendar) calendar ??= await calendarAt(settings.calendar, outlook);
        const spans = spansOf(time, calendar?.events ?? [], outlook);
        skills.push({ id, lastDone, rest, says: time.says ?? inWords(time), spans });
      } catch (error) {
        problems.push(problemOf(skill.name, error));
      }
    }
  }
  for (const cause of calendar?.skipped ?? []) problems.push({ path: settings.calendar, cause });
  const quiet = quietSpans(settings['quiet-hours'], outlook);
  return { timeZone: outlook.timeZone, quiet, skills, problems };
}

function restAfter(refusals = 0): number {
  if (refusals < PATIENCE) return DAY_MS;
  return FIRST_LONG_REST_MS * 2 ** Math.min(refusals - PATIENCE, MOST_DOUBLINGS);
}

async function calendarAt(path: string, { now, timeZone }: Outlook): Promise<Calendar> {
  if (!path) throw new Error('it needs a calendar: run `wonted config calendar FILE.ics`');
  const { readCalendar } = await import('./calendar.ts');
  try {
    return readCalendar(path, [now - AHEAD_MS, now + 2 * AHEAD_MS], timeZone);
  } catch (error) {
    throw new Error(`cannot read the calendar ${path}: ${problemOf(path, error).cause}`);
  }
}

function spansOf(time: TimeTrigger, events: CalendarEvent[], outlook: Outlook): Span[] {
  const { cron, calendar = '', window = USUAL_WINDOW } = time;
  const length = Number.parseInt(window, 10) * (UNITS[window.slice(-1)] ?? 0);
  const met = events.filter(({ title }) => title.toLowerCase().includes(calendar.toLowerCase()));
  if (!cron) return met.map(({ from, to }) => [from - length, to]);

  const clock = clockIn(outlook.timeZone);
  const isOnDay = (day: number) =>
    met.some(({ from, to }) => clock(from).day <= day && day <= clock(Math.max(from, to - 1)).day);
  return runsOf(cronOf(cron, outlook), outlook.now - length, outlook.now + AHEAD_MS)
    .filter((run) => !calendar || isOnDay(clock(run).day))
    .map((run) => [run, run + length]);
}

function quietSpans(hours: string, outlook: Outlook): Span[] {
  const daily = (time: string) => cronOf(time.replace(/(\d+):(\d+)/, '$2 $1 * * *'), outlook);
  const [start = '', end] = hours.split('-');
  if (!end) return [];
  const ending = daily(end);
  const { now } = outlook;
  const starts = runsOf(daily(start), now - 2 * DAY_MS, now + 2 * AHEAD_MS);
  return starts.map((from) => [from, ending.nextRun(new Date(from))?.getTime() ?? from]);
}

const cronOf = (pattern: string, { timeZone }: Outlook) =>
  new Cron(pattern, { timezone: timeZone, mode: '5-part' });

/** At most one an hour, which bounds the work whatever the pattern. */
function runsOf(cron: Cron, from: number, to: number): number[] {
  const runs: number[] = [];
  let run = cron.nextRun(new Date(from))?.getTime();
  while (run !== undefined && run < to) {
    runs.push(run);
    run = cron.nextRun(new Date(run + HOUR_MS - 1000))?.getTime();
  }
  return runs;
}

export function inWords({ cron, calendar }: TimeTrigger): string {
  const parts = [cron && cronInWords(cron), calendar && `"${calendar}" is in the calendar`];
  return parts.filter(Boolean).join(', and ');
}

/** Croner leaves unsaid how often a time of day, or a day of the month, comes round. */
function cronInWords(cron: string): string {
  return (new Cron(cron).describe() ?? cron)
    .replace(/\.$/, '')
    .replace(/^At \d\d:\d\d$/, '$&, every day')
    .replace(/on day \d+$/, '$& of the month')
    .replace('Monday, Tuesday, Wednesday, Thursday, and Friday', 'weekdays');
}
