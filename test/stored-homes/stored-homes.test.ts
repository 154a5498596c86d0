import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import { describe, expect, test } from 'vitest';
import { repair } from '../../src/index.ts';
import { MIGRATIONS } from '../../src/store/migrations.ts';
import { EXAMPLES } from '../support/cli.ts';
import { CONFIG, contentsOf, FORMATS, fileOf, openIn, unpack } from './stored-home.ts';

const schemaOf = (database) =>
  database
    .prepare("select sql from sqlite_master where tbl_name != 'migrations' order by name")
    .pluck()
    .all();

test('the present format has a stored home', () => {
  expect(FORMATS, 'See docs/recovery.md').toContain(Object.keys(MIGRATIONS).at(-1));
});

describe.each(FORMATS)('a home of the format %s', (format) => {
  test('was made by migrations that have not been edited since', async () => {
    const stored = new Database(join(unpack(format), '.wonted/wonted.db'));
    const database = new Database(':memory:');
    const db = new Kysely({ dialect: new SqliteDialect({ database }) });
    const applied = stored.prepare('select name from migrations order by name').pluck().all();
    for (const name of applied) await MIGRATIONS[name](db);

    const advice = 'Users have run this migration already. Add a new one instead';
    expect(schemaOf(database), advice).toEqual(schemaOf(stored));
    stored.close();
  });

  test('opens whole', async () => {
    const contents = JSON.parse(readFileSync(fileOf(format, 'contents.json'), 'utf8'));
    const user = unpack(format);
    expect(await contentsOf(await openIn(user))).toMatchObject(contents);
    expect((await repair({ home: join(user, '.wonted'), env: {} })).setAside).toBeUndefined();
  });

  test('goes on where it left off', async () => {
    const user = unpack(format);
    const wonted = await openIn(user);
    async function countsOf() {
      const { episodes, versions } = await wonted.exportAll();
      return [episodes.length, versions.filter(({ origin }) => origin === 'edited').length];
    }
    const before = await countsOf();
    const paths = ['claude-code', 'codex'].map((host) => join(EXAMPLES, host));
    // No episode comes twice, what was forgotten stays out, and no copy passes for an edit.
    expect((await wonted.learn({ paths })).problems).toEqual([]);
    expect(await countsOf()).toEqual(before);
    const { decision, matches } = await wonted.recall('ship a release');
    expect([decision, matches[0].name]).toEqual(['use', 'ship']);

    expect((await wonted.uninstall()).problems).toEqual([]);
    expect(readFileSync(join(user, CONFIG.path), 'utf8')).toBe(CONFIG.text);
    expect(readdirSync(join(user, '.claude'))).toEqual(['settings.json']);
  });
});
