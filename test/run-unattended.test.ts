import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { CLI, lacks, newCli } from './support/cli.ts';
import { fakeMail, homeWith, procedures, standIn } from './support/runs.ts';
import { scratch } from './support/scratch.ts';

const REPORT = `triggers: {times: [cron: 0 16 * * FRI]}
parameters: {to: {}}
steps:
  - output: Report of {{today}}
  - {id: send, run: "mail -s Report {{to}}", input: "{{output}}"}`;
const [FRIDAY, NEXT_FRIDAY] = ['2026-03-13T16:05Z', '2026-03-20T16:05Z'];

/** A home in which the report was run once on a Monday, with these options. */
function approved(options, mail = fakeMail()) {
  const desktop = standIn('desktop', 'echo "$1" >> "$0.log"');
  const cli = newCli({ PATH: mail.PATH, TZ: 'UTC', WONTED_NOW: '2026-03-09T09:00Z' });
  cli.json('config', 'notify-command', join(desktop.folder, 'desktop'));
  const [{ path }] = cli.json('add', procedures({ report: REPORT })).added;
  cli.run('run', 'report', '--yes', '--set', 'to=team', ...options);

  async function tick(WONTED_NOW) {
    const env = { ...cli.env, PATH: scratch(), WONTED_NOW };
    const { stdout } = await promisify(execFile)(process.execPath, [CLI, 'tick', '--json'], {
      env,
    });
    return JSON.parse(stdout);
  }
  return { cli, path, tick, desktop, mails: () => mail.log().match(/Report of .*/g) ?? [] };
}

describe('tick', () => {
  test('only asks about a skill that is not approved for it', async () => {
    const { tick } = approved(['--grant', 'send']);
    expect(await tick(FRIDAY)).toMatchObject({ runs: [], offers: [{ skill: 'report' }] });
  });

  test('stops at a draft', async () => {
    const { tick, mails, desktop } = approved(['--unattended']);
    const { runs, offers } = await tick(FRIDAY);
    expect([runs[0].status, offers, mails()]).toEqual(['stopped', [], []]);
    expect(readFileSync(runs[0].output, 'utf8')).toBe('Report of 2026-03-13\n');
    expect(desktop.log()).toContain(runs[0].output);
  });

  test('sends once for each due time, however many ticks there are', async () => {
    const { tick, mails, path } = approved(['--unattended', '--grant', 'send']);
    await tick('2026-03-13T15:55Z');
    await Promise.all([tick(FRIDAY), tick(FRIDAY), tick(FRIDAY)]);
    await tick('2026-03-13T16:15Z');
    await tick(NEXT_FRIDAY);
    expect(mails()).toEqual(['09', '13', '20'].map((day) => `Report of 2026-03-${day}`));

    writeFileSync(join(path, 'wonted.yaml'), REPORT.replace('Report of', 'Report of the week'));
    expect((await tick('2026-03-27T16:05Z')).runs[0].reason).toContain('it has changed');
    expect(mails()).toHaveLength(3);
  });

  test('can be set up without sending anything now', async () => {
    const { tick, mails } = approved(['--unattended', '--grant', 'send', '--later']);
    expect(mails()).toEqual([]);
    await tick(FRIDAY);
    expect(mails()).toEqual(['Report of 2026-03-13']);
  });

  test('has the answers that were given when it was approved', async () => {
    const env = { ...process.env, TZ: 'UTC', WONTED_NOW: '2026-03-09T09:00Z' };
    const text = `${REPORT.split('steps:')[0]}steps: [{output: "To {{to}}", optional: true}]`;
    const { run, wonted } = await homeWith({ report: text }, { env });
    await wonted.config.set('time-zone', 'UTC');
    const ask = { value: () => 'team', optional: () => true };
    await run('report', { unattended: true, later: true, ask });
    const { runs } = newCli({ WONTED_HOME: wonted.home, WONTED_NOW: FRIDAY }).json('tick');
    expect(readFileSync(runs[0].output, 'utf8')).toBe('To team\n');
  });

  test('is not promised for times that cannot be read', async () => {
    const { run } = await homeWith({
      job: 'triggers: {times: [cron: Fridays]}\nsteps: [run: pwd]',
    });
    await expect(run('job', { unattended: true })).rejects.toThrow('no schedule that can be read');
  });

  test('names a run that a crash cut short, and does not repeat it', async () => {
    const crashing = fakeMail('case $WONTED_NOW in 2026-03-13*) kill -9 $PPID;; esac');
    const { tick, mails } = approved(['--unattended', '--grant', 'send'], crashing);
    await expect(tick(FRIDAY)).rejects.toMatchObject({ signal: 'SIGKILL' });
    expect((await tick('2026-03-13T17:00Z')).runs).toMatchObject([
      { reason: expect.stringContaining('cut short') },
    ]);
    expect((await tick(NEXT_FRIDAY)).runs).toMatchObject([{ status: 'done' }]);
    expect(mails()).toHaveLength(3);
  });
});

describe("the system's scheduler", () => {
  // The stand-in is first on the PATH, so the real crontab cannot be reached.
  const cliWith = ({ folder }) => newCli({ PATH: folder, HOME: scratch() });
  const TABLE = `if [ "$1" = - ]; then /bin/cat > "$0.log"
elif [ -f "$0.log" ]; then /bin/cat "$0.log"
else echo "no crontab for you" >&2; exit 1; fi`;

  test("gets one entry when that is asked for, and keeps the user's own", () => {
    const crontab = standIn('crontab', TABLE);
    const { json } = cliWith(crontab);
    json('install', '--host', 'codex', '--yes');
    json('install', '--schedule');
    expect(crontab.log()).toBe('');

    json('install', '--schedule', '--yes');
    const ours = crontab.log();
    expect(ours).toMatch(
      /^\*\/10 \* \* \* \* \S+ \S+cli\.cjs tick --home \S+ >\/dev\/null # wonted-\w+\n$/,
    );
    const theirs = '# 备份\n0 3 * * * backup\n';
    writeFileSync(join(crontab.folder, 'crontab.log'), ours + theirs);
    json('install', '--schedule', '--yes');
    expect(crontab.log()).toBe(theirs + ours);
    json('uninstall', '--yes');
    expect(crontab.log()).toBe(theirs);
  });

  test.skipIf(lacks('script', '--version'))('is offered once a skill has a schedule', async () => {
    const crontab = standIn('crontab', TABLE);
    const { json, run, atTerminal } = newCli({ PATH: crontab.PATH, HOME: scratch() });
    const install = ['install', '--host', 'codex'];
    json('config', 'embedder', 'off');
    expect(run(...install, '--yes').stderr).not.toContain('--schedule');
    json('add', procedures({ report: REPORT }));
    expect(run(...install, '--yes').stderr).toContain('report: wonted install --schedule');
    expect(crontab.log()).toBe('');

    await atTerminal(install, [["system's scheduler?", 'y']]);
    expect(crontab.log()).toContain('tick --home');
    expect((await atTerminal(install)).screen).not.toContain('scheduler?');
  });

  test('is left alone when its table cannot be read', () => {
    const crontab = standIn(
      'crontab',
      '[ "$1" = - ] && echo written > "$0.log"; echo denied >&2; exit 1',
    );
    const { problems } = cliWith(crontab).json('install', '--host', 'codex', '--schedule', '--yes');
    expect([problems[0].cause, crontab.log()]).toEqual(['crontab failed: denied', '']);
  });
});
