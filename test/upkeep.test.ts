import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ClaudeTranscript } from './support/claude-transcript.ts';
import { History, PROJECT } from './support/habits.ts';
import { openHome, skillFile, textOf, writeFiles } from './support/library.ts';
import { lacksSandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const ASK = 'deploy to staging';
const deploy = (session) => session.user(ASK).bash('fly deploy --app staging');

/** Five days of deploys from 1 March 2026, and then some days of other work. */
async function idleFor(days, prepare = async () => {}) {
  const history = new History().days(5, deploy);
  history.time = '2026-03-06';
  history.wonted = await openHome({ now: () => new Date(history.time) });
  const [{ name, path }] = await history.active();
  await prepare(history.wonted, name);
  history.time = '2026-05-20';
  await history.chatter(days).learn();
  const state = async () => (await history.wonted.show(name)).state;
  return { history, wonted: history.wonted, name, path, state };
}

describe('an idle routine', () => {
  test('is only suggested after a while, and then sleeps', async () => {
    const { history, wonted, name, path, state } = await idleFor(35);
    expect((await wonted.recall(ASK, { cwd: PROJECT })).decision).toBe('suggest');
    await history.chatter(15).learn();
    expect(history.report.changes).toMatchObject([{ change: 'dormant', skill: { name } }]);
    expect(existsSync(path)).toBe(false);
    await history.chatter(1).learn();
    expect(await state()).toBe('dormant');
  });

  test('does not age over a holiday, or while other projects are worked on', async () => {
    const { history, state } = await idleFor(1);
    await history.chatter(60, { cwd: '/home/dev/blog' }).chatter(1).learn();
    expect(await state()).toBe('active');
  });

  test('counts the days on the wall, also when one of them spans two in UTC', async () => {
    vi.stubEnv('TZ', 'America/Los_Angeles');
    onTestFinished(() => void vi.unstubAllEnvs());
    const history = new History();
    function work(days, act) {
      for (const day of days) {
        for (const hour of [9, 20]) {
          const at = new Date(2026, 0, day, hour).toISOString();
          const session = new ClaudeTranscript({ cwd: PROJECT, at });
          act(session)
            .reply('Done.')
            .write(join(history.folder, `${day}-${hour}.jsonl`));
        }
      }
    }
    work([1, 3, 5], deploy);
    // It would sleep after 48 idle days. These are 30, and 60 in UTC.
    const everyOtherDay = Array.from({ length: 30 }, (_, number) => 7 + 2 * number);
    work(everyOtherDay, (session) => session.user('why is checkout slow'));
    history.wonted = await openHome({ now: () => new Date('2026-03-10') });
    expect(await history.active('routine')).toHaveLength(1);
  });

  test('wakes for a request that asks for it, in its own project alone', async () => {
    const { wonted, name, state } = await idleFor(50);
    await wonted.recall(ASK, { cwd: '/home/dev/blog' });
    await wonted.recall('why is staging slow', { cwd: PROJECT });
    expect(await state()).toBe('dormant');
    const { decision, matches } = await wonted.recall(ASK, { cwd: PROJECT });
    expect([decision, matches[0].name]).toEqual(['use', name]);
  });

  test('sleeps on through a dry run, which names it', async () => {
    const { wonted, name, state } = await idleFor(50);
    expect((await wonted.recall(ASK, { cwd: PROJECT, dryRun: true })).wakes).toBe(name);
    await wonted.previewLesson(ASK, { projectId: (await wonted.profile.projects())[0].id });
    expect(await state()).toBe('dormant');
  });

  test('wakes when learn reads such a request', async () => {
    const { history } = await idleFor(50);
    await history.days(1, (session) => session.user(ASK)).learn();
    expect(history.report.changes).toMatchObject([{ change: 'woken' }]);
  });

  test('stays awake once restored', async () => {
    const { history, wonted, name, state } = await idleFor(50);
    expect(textOf(await wonted.restore(name))).toContain('fly deploy');
    await history.chatter(2).learn();
    expect(await state()).toBe('active');
  });

  test('never sleeps while it is pinned', async () => {
    const { wonted, name, state } = await idleFor(50, (library, it) => library.pin(it));
    expect(await state()).toBe('active');
    await wonted.unpin(name);
    expect((await wonted.tidy()).sleep).toMatchObject([{ skill: { name } }]);
    expect(await state()).toBe('active');
    await wonted.tidy({ apply: true });
    expect(await state()).toBe('dormant');
  });

  test('never sleeps while another skill uses it', async () => {
    const user = (name) => ({
      'SKILL.md': skillFile('ship', 'Ships a release.'),
      'wonted.yaml': `format: 1\nuses: [${name}]\n`,
    });
    const { state } = await idleFor(50, (it, name) => it.add([writeFiles(scratch(), user(name))]));
    expect(await state()).toBe('active');
  });

  test('stays archived, though the habit goes on', async () => {
    const { history, state } = await idleFor(1, (wonted, name) => wonted.archive(name));
    expect(await history.days(3, deploy).active()).toEqual([]);
    expect(await state()).toBe('archived');
  });
});

test('a routine that is corrected day after day sleeps, and no match wakes it', async () => {
  const { history, wonted, name, state } = await idleFor(0);
  for (let day = 10; day < 20; day++) {
    history.time = `2026-06-${day}`;
    await wonted.feedback(name, 'correct');
  }
  expect((await wonted.tidy({ apply: true })).sleep[0].reason).toContain('corrected');
  expect((await wonted.recall(ASK, { cwd: PROJECT })).decision).toBe('none');
  expect(await state()).toBe('dormant');
});

test("the user's own idle skill only gets a suggestion", async () => {
  const own = writeFiles(scratch(), { 'SKILL.md': skillFile('tune-sql', 'Tunes slow queries.') });
  const { wonted } = await idleFor(50, (library) => library.add([own]));
  const { suggestions } = await wonted.tidy({ apply: true });
  expect(suggestions).toMatchObject([{ skill: { name: 'tune-sql' } }]);
  expect((await wonted.show('tune-sql')).state).toBe('active');
});

describe('two skills that overlap', () => {
  const STEPS = [
    'Open the workbook and check that every sheet has one header row with distinct names.',
    'Drop empty rows, trim white space, and turn the dates into the ISO form before anything else.',
    '```sh\nconvert --strict input\n\nverify output\n```',
    'Compare the row counts of source and result, and report each row that was left out and why.',
  ].join('\n\n');

  async function twins(extra = {}) {
    const wonted = await openHome();
    const folder = writeFiles(scratch(), {
      'a/SKILL.md': skillFile('export-csv', 'Exports a workbook.', STEPS),
      'b/SKILL.md': skillFile(
        'export-sheets',
        'Exports a workbook.\ntriggers: [dump the tabs]',
        `${STEPS}\n\nQuote all.`,
      ),
      'b/notes/formats.md': 'RFC 4180',
      'c/SKILL.md': skillFile('tune-sql', 'Tunes slow queries.'),
      ...extra,
    });
    await wonted.add([folder]);
    return wonted;
  }

  test('become one, with the text, files, triggers and notes of both', async () => {
    const wonted = await twins();
    await wonted.note('export-sheets', 'Excel needs a BOM.');
    expect((await wonted.tidy()).merges).toMatchObject([
      { skill: { name: 'export-csv' }, absorbs: { name: 'export-sheets' }, obstacles: [] },
    ]);
    expect(await wonted.review()).toEqual([]);

    await wonted.tidy({ apply: true });
    expect((await wonted.review())[0].diff).toContain('+Quote all.');
    const merged = await wonted.approve('export-csv');
    expect(textOf(merged).match(/verify output/g)).toHaveLength(1);
    expect(existsSync(join(merged.path, 'notes/formats.md'))).toBe(true);
    expect((await wonted.show('export-csv')).notes[0].text).toBe('Excel needs a BOM.');
    expect((await wonted.show('export-sheets')).state).toBe('archived');
    const { decision, matches } = await wonted.recall('dump the tabs');
    expect([decision, matches[0].name]).toEqual(['use', 'export-csv']);
  });

  test('are put up for review also where one is a perfect copy', async () => {
    const text = `---\nname: export-csv\ndescription: "Exports a workbook."\n---\n\n${STEPS}\n`;
    const wonted = await openHome();
    await wonted.add([writeFiles(scratch(), { 'a/SKILL.md': text, 'b/SKILL.md': text })]);
    await wonted.tidy({ apply: true });
    await wonted.approve('export-csv');
    expect((await wonted.show('export-csv-2')).state).toBe('archived');
  });

  test('are not proposed again once the merge is dismissed', async () => {
    const wonted = await twins();
    await wonted.tidy({ apply: true });
    await wonted.dismiss('export-csv');
    expect((await wonted.tidy({ apply: true })).merges).toEqual([]);
  });

  test.each(['dismissed', 'undone at once'])('stay apart after two merges are %s', async (how) => {
    const third = skillFile(
      'export-all-tabs',
      'Exports a workbook.',
      `${STEPS}\n\nZip it and mail it.`,
    );
    const wonted = await twins({ 'd/SKILL.md': third });
    await wonted.pin('export-csv');
    const intoKeeper = async () =>
      (await wonted.tidy({ apply: true })).merges.filter((it) => it.skill.name === 'export-csv');
    for (const _ of [1, 2]) {
      expect(await intoKeeper()).toHaveLength(1);
      await (how === 'dismissed' ? wonted.dismiss('export-csv') : wonted.approve('export-csv'));
    }
    if (how !== 'dismissed') await wonted.undo('export-csv', { to: 1 });
    expect(await intoKeeper()).toEqual([]);
  });

  test('are not merged over a script in which they differ', async () => {
    const wonted = await twins({ 'a/run.sh': 'echo a', 'b/run.sh': 'echo b' });
    const [{ obstacles }] = (await wonted.tidy({ apply: true })).merges;
    expect(obstacles).toEqual(['both have a different run.sh']);
    expect(await wonted.review()).toEqual([]);
  });

  test("are not merged unless both skills' tests pass on the result", async () => {
    const wonted = await twins({
      'a/tests/test_it.sh': 'test ! -e notes/formats.md',
      'b/tests/test_it.sh': 'test -e notes/formats.md',
    });
    const [{ obstacles }] = (await wonted.tidy({ apply: true })).merges;
    expect(obstacles).toEqual([lacksSandbox ? 'its tests could not be run' : 'its tests failed']);
  });

  test('are not merged once the one to go has been edited', async () => {
    const wonted = await twins();
    await wonted.tidy({ apply: true });
    writeFiles((await wonted.show('export-sheets')).path, { 'more.md': 'New.' });
    await expect(wonted.approve('export-csv')).rejects.toThrow('has changed since');
  });
});
