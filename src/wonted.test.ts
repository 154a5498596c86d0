import { chmodSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { openHome, refund, skillFile, textOf, writeFiles } from '../test/support/library.ts';
import { scratch } from '../test/support/scratch.ts';
import { open, repair, WontedError } from './index.ts';

const failsWith = (code, promise) => expect(promise).rejects.toMatchObject({ code });

async function closedHome() {
  const wonted = await open({ home: scratch() });
  await wonted.add([
    writeFiles(scratch(), { 'SKILL.md': skillFile('minutes', 'Writes minutes.') }),
  ]);
  await wonted[Symbol.asyncDispose]();
  return { home: wonted.home, database: join(wonted.home, 'wonted.db') };
}

describe('a home', () => {
  test.skipIf(process.platform === 'win32')(
    'is made where WONTED_HOME says, for one user',
    async () => {
      const WONTED_HOME = join(scratch(), 'a', 'b');
      const { home } = await openHome({ home: undefined, env: { WONTED_HOME } });
      expect([home, statSync(home).mode & 0o777]).toEqual([WONTED_HOME, 0o700]);
    },
  );

  test.skipIf(process.platform === 'win32')(
    'in a shared folder is private, and harms nothing',
    async () => {
      const home = writeFiles(scratch(), { 'index/page.html': 'mine' });
      chmodSync(home, 0o755);
      await (await openHome({ home })).add([writeFiles(scratch(), { 'SKILL.md': '# Minutes' })]);
      const modeOf = (name) => statSync(join(home, name)).mode & 0o777;
      expect(['', 'wonted.db', 'wonted.db-wal', 'skills'].map(modeOf)).toEqual([
        0o755, 0o600, 0o600, 0o700,
      ]);
      expect(readFileSync(join(home, 'index/page.html'), 'utf8')).toBe('mine');
    },
  );

  test('can be moved', async () => {
    const home = join(scratch(), 'moved');
    renameSync((await closedHome()).home, home);
    const { matches } = await (await openHome({ home })).recall('write minutes');
    expect(matches).toMatchObject([{ path: join(home, 'skills', 'minutes') }]);
  });

  test('that has lost its database is refused, and recalls nothing once repaired', async () => {
    const { home, database } = await closedHome();
    rmSync(database);
    await failsWith('bad-database', open({ home }));
    expect((await repair({ home })).lostSkills).toHaveLength(1);
    expect((await (await openHome({ home })).recall('write minutes')).matches).toEqual([]);
  });

  test('from a newer release is refused untouched', async () => {
    const { home, database } = await closedHome();
    new Database(database).exec("insert into migrations values ('999-future')").close();
    const before = readFileSync(database);
    await failsWith('newer-database', open({ home }));
    expect(readFileSync(database).equals(before)).toBe(true);
  });

  test('that cannot be used is refused with the cause', async () => {
    const { home, database } = await closedHome();
    writeFileSync(database, 'This is no database. '.repeat(10));
    await failsWith('bad-database', open({ home }));
    await failsWith('bad-setting', open({ home: database }));
    await failsWith('bad-setting', open({ home, env: { WONTED_NOW: 'soon' } }));
  });
});

describe('the users of an application', () => {
  test('each learn from their own conversations alone', async () => {
    const wonted = await openHome();
    const [hers, his] = [wonted.forUser('../her\0'), wonted.forUser('local')];
    for (let order = 1001; order < 1009; order++) await hers.record(refund(`A${order}`));
    expect(await hers.record(refund('A1001'))).toEqual({ episodes: 0 });
    for (const other of [his, wonted]) expect((await other.learn()).changes).toEqual([]);

    const [{ skill }] = (await hers.learn()).changes;
    expect(skill.path.startsWith(join(wonted.home, 'users') + sep)).toBe(true);
    expect(textOf(skill)).toContain('refund_order');
    expect((await hers.recall('refund order A2000')).matches[0].plan).toHaveLength(3);

    for (const other of [his, wonted]) {
      expect(await other.list()).toEqual([]);
      expect((await other.recall('refund order A2000')).matches).toEqual([]);
      await failsWith('unknown-skill', other.dismiss(skill.name));
    }
  });

  test('are told what is wrong with their input', async () => {
    const wonted = await openHome();
    expect(() => wonted.forUser('')).toThrow(WontedError);
    await failsWith('bad-input', wonted.forUser('her').record({ messages: 'hello' }));
    await failsWith('bad-input', wonted.forUser('her').learn({ paths: [scratch()] }));
  });
});

describe('a setting', () => {
  test('lasts until it is unset', async () => {
    const HOME = scratch();
    const { home, config } = await openHome({ env: { HOME, USERPROFILE: HOME } });
    await config.set('retention-days', '30');
    await config.set('exclude', 'blog, ~/notes,');
    const values = (await (await openHome({ home })).config.list()).map(({ value }) => value);
    expect(values).toEqual(expect.arrayContaining([['blog', join(HOME, 'notes')], 30]));
    expect(await config.unset('retention-days')).toMatchObject({ value: 730, isDefault: true });
    expect((await config.get('exclude')).isDefault).toBe(false);
  });

  test('of the database is refused in the file, where other homes would miss it', async () => {
    const wonted = await openHome();
    writeFiles(wonted.home, { 'config.json': '{ "retention-days": 900 }' });
    await expect(wonted.learn()).rejects.toThrow('retention-days is kept in the database');
  });

  test.each(['0', '', '1.5', 'long', '1e9'])('refuses %j days', async (text) => {
    await failsWith('bad-setting', (await openHome()).config.set('retention-days', text));
  });

  test('is read from a file as an editor saves it', async () => {
    const { home, config } = await openHome();
    writeFiles(home, { 'config.json': '\uFEFF{\r\n"exclude": ["blog"]\r\n}\r\n' });
    expect((await config.get('exclude')).value).toEqual(['blog']);
  });

  test.each(['{', '{"exlude": ["blog"]}', '{"exclude": "blog"}'])(
    'stops learning: %s',
    async (text) => {
      const wonted = await openHome();
      writeFiles(wonted.home, { 'config.json': text });
      await failsWith('bad-setting', wonted.learn());
    },
  );
});
