import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newCli } from './support/cli.ts';
import { newHooks } from './support/hooks.ts';
import { openHome, skillFile, writeFiles, writeReleases } from './support/library.ts';
import { scratch } from './support/scratch.ts';

const DAYS = [2, 3, 4, 5, 6, 9];

test('a path may have a ~ that no shell has expanded, spaces, Chinese and a last slash', () => {
  const HOME = writeFiles(join(scratch(), '张 三'), {
    '我的 技能/brew/SKILL.md': skillFile('brew', 'Brews green tea.'),
    '笔记.md': '# Water the plants\n\n- `echo water`\n',
  });
  writeReleases(join(HOME, '历史'), '/srv/商 店', DAYS);
  const variables = { HOME, USERPROFILE: HOME, WONTED_HOME: '~/状态 a/' };
  const cwd = scratch();
  const { json } = newCli(variables, cwd);

  expect(json('add', '~/我的 技能/').added).toMatchObject([
    { path: join(HOME, '状态 a/skills/brew'), source: join(HOME, '我的 技能/brew') },
  ]);
  expect(json('learn', '~/历史/')).toMatchObject({ episodes: DAYS.length, problems: [] });
  expect(json('teach', '--from=~/笔记.md', '--yes').text).toContain('echo water');
  json('export', 'brew', '--out=~/给 同事/');
  expect(existsSync(join(HOME, '给 同事/brew/SKILL.md'))).toBe(true);
  expect(readdirSync(cwd)).toEqual([]);

  const prompt = { prompt: 'release the package', cwd: '/srv/商 店' };
  expect(newHooks(variables).claude('UserPromptSubmit', prompt)).toContain('npm publish');
});

test.each(['~/日历.ics', '../日历.ics'])(
  'config.json may name a calendar as %s',
  async (calendar) => {
    // A calendar may fold a line in the middle of a character.
    const title = Buffer.from('周会').toString('latin1').replace(/./, '$&\r\n ');
    const event = `UID:1\nSUMMARY:${title}\nDTSTART:20260417T140000Z\nDTEND:20260417T150000Z`;
    const text = `BEGIN:VCALENDAR\nBEGIN:VEVENT\n${event}\nEND:VEVENT\nEND:VCALENDAR\n`;
    const HOME = writeFiles(scratch(), {
      '日历.ics': Buffer.from(text, 'latin1'),
      '.wonted/config.json': JSON.stringify({ calendar, 'notify-command': 'node --version' }),
      'report/wonted.yaml': 'description: Reports.\ntriggers: {times: [calendar: 周会]}',
    });
    const { json } = newCli({
      HOME,
      USERPROFILE: HOME,
      WONTED_HOME: '',
      TZ: 'UTC',
      WONTED_NOW: '2026-04-17T13:50Z',
    });
    json('add', '~/report');
    expect(json('tick')).toMatchObject({ offers: [{ skill: 'report' }], problems: [] });
  },
);

test.each(['/srv/café', 'café'])(
  '%s excludes that folder, also as a Mac spells it',
  async (entry) => {
    const wonted = await openHome();
    await wonted.config.set('exclude', entry);
    const history = writeReleases(scratch(), '/srv/café'.normalize('NFD'), DAYS);
    await wonted.learn({ paths: [writeReleases(history, '/srv/shop', [2])] });
    expect(await wonted.exportAll()).toMatchObject({ episodes: [{ session: 'shop-2' }] });
  },
);
