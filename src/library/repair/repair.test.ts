import { copyFileSync, existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { holdsText, openHome, skillFile, writeFiles } from '../../../test/support/library.ts';
import { scratch } from '../../../test/support/scratch.ts';
import { open, repair } from '../../index.ts';

const folderOf = (name, description) =>
  writeFiles(scratch(), { [`${name}/SKILL.md`]: skillFile(name, description) });

/** A home that this has filled, and in which this statement has then done damage. */
async function damagedHome(fill, statement) {
  const home = scratch();
  const wonted = await open({ home });
  await fill(wonted).finally(() => wonted.close());
  new Database(join(home, 'wonted.db')).exec(statement).close();
  return home;
}

test("repair keeps a user's notes and feedback on the team's skills", async () => {
  const home = await damagedHome(async (wonted) => {
    await wonted.add([folderOf('water-lawn', 'Waters the lawn.')]);
    await wonted.forTeam().add([folderOf('prune-roses', 'Prunes the roses.')]);
    await wonted.forUser('ann').note('prune-roses', 'Wear gloves.');
    await wonted.forUser('ann').feedback('prune-roses', 'accept');
  }, "update skills set lines = '[' where name = 'water-lawn'");
  writeFiles(home, { 'users/.DS_Store': '' });
  expect(await repair({ home })).toMatchObject({ incomplete: ['skills'] });

  const hers = await (await openHome({ home })).forUser('ann').exportAll();
  expect(hers).toMatchObject({ notes: [{ text: 'Wear gloves.' }], events: [{ type: 'accept' }] });
});

test('forget names and erases what repair set aside, but for a copy without its words', async () => {
  const messages = [
    { role: 'user', content: 'write to Quexley' },
    { role: 'assistant', content: 'Done.' },
  ];
  const home = await damagedHome(async (wonted) => {
    await wonted.record({ id: 'letter', messages });
    await wonted.add([folderOf('greet', 'Greets Quexley.'), folderOf('mow', 'Mows the lawn.')]);
  }, "update skills set lines = '['");
  const { setAside } = await repair({ home });
  const wonted = await openHome({ home });

  const plan = await wonted.forget({ session: 'letter', confirm: () => false });
  expect(plan.setAside.map((path) => basename(path))).toContain('wonted.db');
  expect(plan.setAside.at(-1)).toBe(join('damaged', basename(setAside), 'skills', 'greet'));
  expect(holdsText(setAside, 'Quexley')).toBe(true);

  await wonted.forget({ session: 'letter' });
  expect(holdsText(home, 'Quexley')).toBe(false);
  expect(existsSync(join(setAside, 'skills', 'mow', 'SKILL.md'))).toBe(true);
});

test('a backup from before the index was last rebuilt erases no later working copy', async () => {
  const home = scratch();
  const [database, backup] = [join(home, 'wonted.db'), join(scratch(), 'backup.db')];
  const first = await open({ home });
  await first.add([folderOf('greet', 'Greets the guests.')]);
  await first.close();
  copyFileSync(database, backup);

  const second = await open({ home });
  const { added } = await second.add([folderOf('mow', 'Mows the lawn.')]);
  await second.profile.set('tone', 'plain');
  await second.close();
  copyFileSync(backup, database);

  expect(await (await openHome({ home })).list()).toMatchObject([{ name: 'greet' }]);
  expect(existsSync(join(added[0].path, 'SKILL.md'))).toBe(true);
});
