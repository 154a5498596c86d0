import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { skillTree } from './support/cli.ts';
import { PROJECT } from './support/habits.ts';
import { namesIn, newHooks } from './support/hooks.ts';
import { writeFiles } from './support/library.ts';
import { scratch } from './support/scratch.ts';
import { FRIDAY, timeOf, writeWeeks } from './support/weeks.ts';

/** A home whose clock can be set, and whose notifications go to a file. */
function newDesk() {
  const hooks = newHooks({ TZ: 'UTC', WONTED_NOW: timeOf(FRIDAY, 9) });
  const folder = writeFiles(join(scratch(), 'my tools'), {
    'notify.cjs': `require('fs').appendFileSync(__dirname + '/said', JSON.stringify(process.argv.slice(2)))`,
  });
  hooks.json('config', 'notify-command', `"${process.execPath}" "${folder}/notify.cjs" ;$HOME`);
  const setClock = (day, hour) => Object.assign(hooks.env, { WONTED_NOW: timeOf(day, hour) });

  function tickAt(day, hour) {
    setClock(day, hour);
    return hooks.json('tick').offers.map(({ skill }) => skill);
  }

  function startAt(day, hour, cwd = PROJECT) {
    setClock(day, hour);
    return namesIn(hooks.claude('SessionStart', { cwd, session_id: `${day}-${hour}` }));
  }

  const said = () => existsSync(join(folder, 'said')) && readFileSync(join(folder, 'said'), 'utf8');
  return { ...hooks, setClock, tickAt, startAt, said };
}

function withTimes(times) {
  const desk = newDesk();
  const tree = skillTree({ report: 'Writes the weekly summary.' });
  writeFileSync(join(tree, 'report', 'wonted.yaml'), `triggers:\n  times: [${times}]\n`);
  return { ...desk, added: desk.json('add', tree) };
}

const FRIDAYS = "{ cron: '0 15 * * 5', window: 3h }";

describe('a declared time', () => {
  test('is offered once in its window, as a question that no shell reads', () => {
    const { tickAt, startAt, said } = withTimes(FRIDAYS);
    expect([tickAt(FRIDAY, 14), said()]).toEqual([[], false]);
    expect(tickAt(FRIDAY, 15)).toEqual(['report']);
    expect([tickAt(FRIDAY, 16), startAt(FRIDAY, 17)]).toEqual([[], []]);
    expect(JSON.parse(said())).toEqual([';$HOME', 'Is it time for report?']);
    expect([tickAt(FRIDAY + 7, 18), startAt(FRIDAY + 14, 17)]).toEqual([[], ['report']]);
  });

  test('is offered to one of several sessions that start at once, and to no prompt', async () => {
    const { claude, claudeAtOnce, setClock } = withTimes(FRIDAYS);
    setClock(FRIDAY, 16);
    expect(claude('UserPromptSubmit', { prompt: 'why is checkout slow' })).toBe('');
    const starts = [...'abcd'].map((id) => claudeAtOnce('SessionStart', { session_id: id }));
    expect((await Promise.all(starts)).filter(({ stdout }) => stdout)).toHaveLength(1);
  });

  test('is offered at most once in 24 hours, and never in quiet hours', () => {
    const { tickAt, startAt, json } = withTimes("{ cron: '0 * * * *', window: 1h }");
    expect([tickAt(FRIDAY, 7), startAt(FRIDAY, 23)]).toEqual([[], []]);
    expect(tickAt(FRIDAY + 1, 12)).toEqual(['report']);
    expect([tickAt(FRIDAY + 2, 11), tickAt(FRIDAY + 2, 12)]).toEqual([[], ['report']]);
    json('config', 'quiet-hours', 'off');
    expect(tickAt(FRIDAY + 3, 23)).toEqual(['report']);
  });

  test("follows the user's time zone, across a change of the clocks", () => {
    const { tickAt, json } = withTimes("{ cron: '0 15 * * 5', window: 1h }");
    json('config', 'time-zone', 'America/New_York');
    expect([tickAt(4, 19), tickAt(4, 20)]).toEqual([[], ['report']]);
    expect(tickAt(11, 19)).toEqual(['report']);
  });

  test('rests after three refusals in a row, until the skill is accepted', () => {
    const { tickAt, json } = withTimes(FRIDAYS);
    for (const day of [FRIDAY, FRIDAY + 7, FRIDAY + 14]) {
      expect(tickAt(day, 15)).toEqual(['report']);
      json('feedback', 'report', 'reject');
    }
    expect([tickAt(FRIDAY + 21, 15), tickAt(FRIDAY + 28, 15)]).toEqual([[], ['report']]);
    json('feedback', 'report', 'accept');
    expect(tickAt(FRIDAY + 35, 15)).toEqual(['report']);
  });

  test('is not used up by a notification that fails', () => {
    const { run, json, setClock, startAt } = withTimes(FRIDAYS);
    json('config', 'notify-command', join(scratch(), 'missing'));
    setClock(FRIDAY, 15);
    expect(run('tick')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Cannot notify'),
    });
    expect(startAt(FRIDAY, 16)).toEqual(['report']);
  });

  test('that is wrong is named, and the others still hold', () => {
    const { json, tickAt } = withTimes(`{ cron: 'Fridays' }, { calendar: Sync }, ${FRIDAYS}`);
    expect(json('tick').problems.map(({ path }) => path)).toEqual(['report', 'report']);
    expect(tickAt(FRIDAY, 15)).toEqual(['report']);
    const [{ warning }] = withTimes("{ cron: '0 9 * * 1', window: soon }").added.warnings;
    expect(warning).toContain('window: write 30m, 4h or 2d');
  });
});

describe('a calendar', () => {
  function withCalendar(times, ...event) {
    const desk = withTimes(times);
    const lines = [
      'BEGIN:VCALENDAR',
      'BEGIN:VEVENT',
      'UID:1',
      ...event,
      'END:VEVENT',
      'END:VCALENDAR',
    ];
    const folder = writeFiles(scratch(), { 'work.ics': `\ufeff${lines.join('\r\n')}\r\n` });
    const path = join(folder, 'work.ics');
    desk.json('config', 'calendar', path);
    return { ...desk, path };
  }
  const WEEKLY = [
    'SUMMARY:Team Sync',
    'DTSTART;TZID=Europe/Berlin:20260417T140000',
    'DTEND;TZID=Europe/Berlin:20260417T150000',
    'RRULE:FREQ=WEEKLY',
    'EXDATE;TZID=Europe/Berlin:20260424T140000',
  ];

  test('brings a skill up before each matching event', () => {
    const { startAt } = withCalendar('{ calendar: team sync, window: 1h }', ...WEEKLY);
    expect([startAt(FRIDAY, 10), startAt(FRIDAY, 11)]).toEqual([[], ['report']]);
    expect([startAt(FRIDAY + 7, 11), startAt(FRIDAY + 14, 11)]).toEqual([[], ['report']]);
  });

  test.each([
    ['old line ends', (text) => text.replaceAll('\n', '')],
    ['spaces after its lines', (text) => text.replaceAll('\r\n', '  \r\n')],
    ['a line of spaces', (text) => text.replace('UID', '  \r\nUID')],
    ['a line folded after a space', (text) => text.replace('Team ', 'Team \r\n ')],
  ])('is read alike with %s', (_, saved) => {
    const { path, tickAt } = withCalendar('{ calendar: team sync, window: 1h }', ...WEEKLY);
    writeFileSync(path, saved(readFileSync(path, 'utf8')));
    expect(tickAt(FRIDAY, 11)).toEqual(['report']);
  });

  test('names an event whose rule is not valid, and the others still hold', () => {
    const bad = ['UID:2', 'SUMMARY:Lunch', 'DTSTART:20260417T120000Z', 'RRULE:FREQ=SOMETIMES'];
    const events = [...WEEKLY, 'END:VEVENT', 'BEGIN:VEVENT', ...bad];
    const { path, json, tickAt } = withCalendar('{ calendar: team sync, window: 1h }', ...events);
    const cause = expect.stringContaining('the event "Lunch" is skipped: ');
    expect(json('tick').problems).toEqual([{ path, cause }]);
    expect(tickAt(FRIDAY, 11)).toEqual(['report']);
  });

  test('that is cut off or gone is named', () => {
    const { path, run } = withCalendar('{ calendar: team sync }', ...WEEKLY);
    writeFileSync(path, readFileSync(path, 'utf8').slice(0, 60));
    expect(run('tick').stderr).toContain(`${path}: it is no whole iCalendar file`);
    rmSync(path);
    expect(run('tick').stderr).toContain(`${path}: no such file`);
  });

  test("holds a time to the days of an event, which are the user's days", () => {
    const allDay = ['SUMMARY:发版日', 'DTSTART;VALUE=DATE:20260421', 'DTEND;VALUE=DATE:20260422'];
    const { json, tickAt } = withCalendar("{ cron: '0 9 * * *', calendar: 发版 }", ...allDay);
    json('config', 'time-zone', 'America/Los_Angeles');
    expect([49, 50, 51].map((day) => tickAt(day, 17))).toEqual([[], ['report'], []]);
  });
});

describe('a learned time', () => {
  function learned() {
    const desk = newDesk();
    desk.json('learn', writeWeeks(scratch()));
    const asked = () => desk.json('review').filter(({ time }) => time);
    const { name } = asked().find(({ time }) => time.says === 'Friday afternoons').skill;
    return { ...desk, name, times: () => asked().map(({ time }) => time.says) };
  }

  test('is pointed out by the learn that finds it', () => {
    const { stdout } = newDesk().run('learn', writeWeeks(scratch()));
    expect(stdout).toMatch(/at its usual time.*6 of 6 Friday afternoons.*wonted review/s);
  });

  test('is offered only once it is approved, and only in its project', () => {
    const { name, times, json, run, startAt } = learned();
    expect(run('review').stdout).toContain('on 6 of 6 Friday afternoons');
    expect(startAt(FRIDAY, 13)).toEqual([]);
    json('review', '--approve', name);
    expect(times()).toEqual(['Monday mornings']);
    expect([startAt(FRIDAY, 14, scratch()), startAt(FRIDAY, 15)]).toEqual([[], [name]]);
  });

  test('that is dismissed is not asked about again, and its skill stays', () => {
    const { name, times, json, tickAt } = learned();
    expect(json('review', '--dismiss', name).state).toBe('active');
    expect([times(), tickAt(FRIDAY, 15)]).toEqual([['Monday mornings'], []]);
  });
});

test.each(['calendar', 'mcp-servers'])('%s must name a file that is there', (key) => {
  const { run, json } = newHooks();
  const before = json('config', key);
  const causes = [
    [join(scratch(), 'gone'), 'no such file'],
    [scratch(), 'it is not a regular file'],
  ];
  for (const [path, cause] of causes) {
    expect(run('config', key, path)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
  }
  expect(json('config', key)).toEqual(before);
});

test.each([
  ['time-zone', 'Mars/Olympus'],
  ['quiet-hours', '25:00-08:00'],
  ['calendar', 'https://example.com/work.ics'],
])('%s cannot be %s', (key, value) => {
  const { status, stderr } = newHooks().run('config', key, value);
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: expect.stringContaining(`${key} must be`),
  });
});
