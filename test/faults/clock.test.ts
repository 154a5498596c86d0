import { utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { newCli } from '../support/cli.ts';
import { newHooks } from '../support/hooks.ts';
import { writeFiles, writeReleases } from '../support/library.ts';
import { procedures } from '../support/runs.ts';
import { scratch } from '../support/scratch.ts';

/** A home that has learned six sessions on 10 March 2026. */
function learnedHome() {
  const cli = newCli();
  const history = scratch();
  function on(day, ...args) {
    cli.env.WONTED_NOW = day;
    return cli.json(...args);
  }
  /** Returns how many episodes are stored afterwards. */
  function learn(day, newDays = []) {
    const { projects } = on(day, 'learn', writeReleases(scratch(), '/srv/shop', newDays), history);
    return projects[0].episodes;
  }
  learn('2026-03-10', [1, 2, 3, 4, 5, 6]);
  return { on, learn };
}

describe('a clock that jumps by years', () => {
  test.each(['2036-03-10', '2016-03-10'])('to %s and back erases nothing', (wrong) => {
    const { on, learn } = learnedHome();
    expect(learn(wrong, [7])).toBe(7);
    expect(on(wrong, 'tidy', '--apply').sleep).toEqual([]);
    for (const day of ['2026-03-11', '2026-03-20']) expect(learn(day)).toBe(7);
    expect(on('2026-03-20', 'recall', 'release the package', '--cwd', '/srv/shop')).toMatchObject({
      decision: 'use',
    });
    // What came in meanwhile expires with the rest.
    learn('2028-04-01');
    expect(learn('2028-04-09')).toBe(0);
  });

  test('from one wrong year to another erases nothing', () => {
    const { learn } = learnedHome();
    for (const day of ['2036-01-01', '2046-01-01', '2030-01-01']) expect(learn(day)).toBe(6);
  });

  test('is believed once it has lasted for a week', () => {
    const { learn } = learnedHome();
    for (const day of ['2029-01-01', '2029-01-07']) expect(learn(day)).toBe(6);
    expect(learn('2029-01-08')).toBe(0);
  });

  test('holds back no later offer and no later unattended run', () => {
    const { on } = learnedHome();
    const weekly = 'triggers: {times: [cron: 0 16 * * FRI]}\nsteps: [output: Done.]';
    const monday = '2026-03-09T09:00Z';
    on(monday, 'config', 'time-zone', 'UTC');
    on(monday, 'config', 'notify-command', 'true');
    on(monday, 'add', procedures({ asked: weekly, unasked: weekly }));
    on(monday, 'run', 'unasked', '--yes', '--later', '--unattended');
    for (const friday of ['2036-03-14', '2026-03-13']) {
      expect(on(`${friday}T16:05Z`, 'tick'), friday).toMatchObject({
        offers: [{ skill: 'asked' }],
        runs: [{ skill: 'unasked', status: 'done' }],
      });
    }
  });

  test.each([10, -10])("leaves no learner's lock that sticks, at %i years", async (years) => {
    const hooks = newHooks();
    // By now its number is that of a process which has nothing to do with it.
    writeFiles(hooks.file(), { 'learn.lock': String(process.pid) });
    const time = new Date(Date.UTC(new Date().getUTCFullYear() + years));
    utimesSync(hooks.file('learn.lock'), time, time);
    hooks.claude('Stop');
    expect(await hooks.learned()).toMatchObject({ ok: true });
  });
});

test('a clock that runs on evenly lets episodes expire on the day', () => {
  const { on, learn } = learnedHome();
  on('2026-03-10', 'config', 'retention-days', '40');
  for (const day of ['2026-04-01', '2026-04-18']) expect(learn(day)).toBe(6);
  expect(learn('2026-04-20')).toBe(0);
});
