import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { open } from '../../src/index.ts';
import { CLI } from '../support/cli.ts';
import { openHome } from '../support/library.ts';
import { snapshot } from '../support/machine.ts';
import { connect } from '../support/mcp.ts';
import { freshDatabase, lacksPostgres, query } from '../support/postgres.ts';
import { expectOffer, expectRefusal, HISTORY, newWorld } from './world.ts';

const UPGRADE = "insert into migrations values ('999-future')";
const COMMANDS = [
  ['list'],
  ['learn', ...HISTORY],
  ['recall', 'prune the roses'],
  ['install', '--yes'],
  ['forget', '--before', '2030-01-01', '--yes'],
  ['doctor'],
  ['repair'],
  ['tick'],
  ['ui', '--port', '0', '--json'],
  ['serve', '--port', '0'],
];

async function expectEveryFaceToRefuse(world, more = []) {
  const files = () => ['skills', 'index'].map((folder) => snapshot(world.at(folder)));
  const before = files();
  for (const args of [...COMMANDS, ...more]) {
    const options = { env: world.env, encoding: 'utf8', timeout: 30_000 };
    expectRefusal(spawnSync(process.execPath, [CLI, ...args], options), /newer Wonted.*Update/);
  }
  await expect(open({ env: world.env })).rejects.toMatchObject({ code: 'newer-database' });
  const answer = await (await connect(world)).call('search_skills', { query: 'roses' });
  expect(answer).toEqual({ isError: true, text: expect.stringContaining('newer Wonted') });
  expectOffer(world.hook());
  expect(files()).toEqual(before);
  expect(snapshot(world.user)).toEqual(world.pristine);
}

test('every face leaves a newer SQLite database as it is, byte for byte', async () => {
  const world = newWorld();
  new Database(world.at('wonted.db')).exec(UPGRADE).close();
  const before = readFileSync(world.at('wonted.db'));
  await expectEveryFaceToRefuse(world);
  expect(readFileSync(world.at('wonted.db')).equals(before)).toBe(true);
});

test('so it does with the log that a newer release left when it was killed', () => {
  const world = newWorld();
  const paths = ['wonted.db', 'wonted.db-wal'].map(world.at);
  const newer = new Database(paths[0]).exec(UPGRADE);
  for (const path of paths) copyFileSync(path, `${path}.then`);
  newer.close();
  for (const path of paths) copyFileSync(`${path}.then`, path);

  for (const command of ['list', 'repair']) expectRefusal(world.run(command), /newer Wonted/);
  for (const path of paths) {
    expect(readFileSync(path).equals(readFileSync(`${path}.then`))).toBe(true);
  }
});

test('a process that was running during the upgrade writes no more', async () => {
  const world = newWorld();
  const wonted = await openHome({ home: world.home });
  new Database(world.at('wonted.db')).exec(UPGRADE).close();
  await expect(wonted.note('prune-roses', 'Late.')).rejects.toMatchObject({
    code: 'newer-database',
  });
});

test.skipIf(lacksPostgres)(
  'every face leaves a newer PostgreSQL database as it is',
  async () => {
    const { url, env } = await freshDatabase();
    const world = newWorld(env);
    await query(url, UPGRADE.replace('migrations', 'wonted.migrations'));
    const dump = () =>
      query(
        url,
        `select nspname, schema_to_xml(nspname, true, false, '')::text from pg_namespace
       where nspname !~ '^(pg_|information_schema)' order by 1`,
      );
    const before = await dump();
    await expectEveryFaceToRefuse(world, [['worker']]);
    expect(await dump()).toEqual(before);
  },
  120_000,
);
