import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { writeFiles } from '../support/library.ts';
import { snapshot } from '../support/machine.ts';
import { expectOffer, expectRefusal, HISTORY, keep, NOTE, newWorld, skillFiles } from './world.ts';

const PAGE = 4096;
const noise = (length) => Buffer.alloc(length, '\u00a7#garbage\0\x07');

const DAMAGES = {
  'cut short': (bytes) => bytes.subarray(0, Math.floor(bytes.length * 0.7)),
  garbage: (bytes) => noise(bytes.length),
  empty: () => Buffer.alloc(0),
};

let world = null;
let restore = null;
let sound = null;
let database = '';

beforeAll(() => {
  world = newWorld();
  world.json('profile', 'set', 'tone', 'plain');
  world.json('learn', ...HISTORY);
  world.json('install', '--yes');
  expectOffer(world.hook());
  database = world.at('wonted.db');
  restore = keep(world.root);
  sound = world.state();
}, 60_000);
beforeEach(() => restore());

const damage = (path, change) => writeFileSync(path, change(readFileSync(path)));
const activeNames = ({ skills }) =>
  skills.filter(({ state }) => state === 'active').map(({ name }) => name);

/** Spoils the pages of one table or index that this picks, as a bad sector does. */
function spoilPages(name, type, pick = (pages) => pages) {
  const db = new Database(database);
  const query = 'select pageno from dbstat where name = ? and pagetype = ? order by path';
  const pages = pick(db.prepare(query).pluck().all(name, type));
  db.close();
  expect(pages.length).toBeGreaterThan(0);
  damage(database, (bytes) => {
    for (const page of pages) noise(PAGE).copy(bytes, (page - 1) * PAGE);
    return bytes;
  });
}

/** Does what `repair` says, and returns its report. */
function repairAndLearn() {
  const damaged = existsSync(database) && readFileSync(database);
  const report = world.json('repair');
  if (damaged) expect(readFileSync(join(report.setAside, 'wonted.db')).equals(damaged)).toBe(true);
  world.json('learn', ...HISTORY);
  const learned = world.json('list').map(({ name }) => name);
  const left = report.lostSkills.filter((path) => !learned.some((name) => path.endsWith(name)));
  if (left.length > 0) world.json('add', ...left);

  const state = world.state();
  expect(state).toMatchObject({ integrity: 'ok', episodes: sound.episodes, hosts: sound.hosts });
  expect(activeNames(state)).toEqual(activeNames(sound));
  expect(readFileSync(world.at('skills/prune-roses/.memory.md'), 'utf8')).toContain(NOTE);
  expectOffer(world.hook());
  return report;
}

describe('a database', () => {
  const cases = [
    ...Object.entries(DAMAGES).map(([name, change]) => [name, () => damage(database, change)]),
    ['missing', () => rmSync(database)],
  ];
  test.each(cases)('that is %s stops all work, until repair has set it aside', (_, spoil) => {
    spoil();
    const [copies, hosts] = [snapshot(world.at('skills')), snapshot(world.user)];
    for (const command of ['list', 'learn', 'doctor']) {
      expectRefusal(world.run(command), /wonted repair/);
    }
    expect([snapshot(world.at('skills')), snapshot(world.user)]).toEqual([copies, hosts]);
    expectOffer(world.hook());
    repairAndLearn();
  });

  test('with a bad page of episodes loses no skill, version or note', () => {
    spoilPages('episodes', 'leaf', (pages) => [pages[3]]);
    expectRefusal(world.run('forget', '--before', '2020-01-01'), /is damaged\. Run: wonted repair/);
    expect(repairAndLearn()).toMatchObject({ incomplete: ['episodes'], lostSkills: [] });
    expect(world.state()).toEqual(sound);
  });

  test('with a bad page of an index loses nothing', () => {
    spoilPages('skills_by_state', 'leaf');
    expect(world.json('repair')).toMatchObject({ incomplete: [], lostSkills: [] });
    world.json('learn');
    expect(world.state()).toEqual(sound);
  });

  test('with a bad page of files keeps the working copies of their skills', () => {
    spoilPages('files', 'leaf', (pages) => [pages[0]]);
    expect(repairAndLearn().lostSkills).toContainEqual(expect.stringMatching(/prune-roses$/));
  });

  test('with a value that is spoilt within a sound page says so, as doctor does', () => {
    new Database(database).exec("update episodes set body = '{\"id' where rowid = 5").close();
    expectRefusal(world.run('curator', 'run', '--dry-run'), /is damaged\. Run: wonted repair/);
    expect(world.run('doctor').stdout).toContain('wonted repair');
    expect(repairAndLearn().incomplete).toEqual(['episodes']);
  });

  test('is not replaced while another process has it open', () => {
    spoilPages('episodes', 'leaf', (pages) => [pages[3]]);
    const other = new Database(database);
    other.prepare('select * from skills').all();
    expectRefusal(world.run('repair'), /Another process has .* open/);
    other.close();
    expect(readdirSync(world.at('damaged'))).toEqual([]);
  });

  test('that is sound is left as it is by repair', () => {
    expect(world.json('repair')).toEqual({ incomplete: [], lostSkills: [] });
    expect(world.state()).toEqual(sound);
  });

  test('that is put back from a backup erases no later working copy', () => {
    const backup = join(world.root, 'backup.db');
    copyFileSync(database, backup);
    world.json('add', writeFiles(world.source, skillFiles('mow-lawn', 'Mows the lawn.')));
    copyFileSync(backup, database);
    world.json('learn');
    expect(existsSync(world.at('skills/mow-lawn/SKILL.md'))).toBe(true);
  });
});

describe.each(Object.entries(DAMAGES))('a file that is %s', (_, change) => {
  function damageAll(...folders) {
    const paths = folders.flatMap((folder) =>
      readdirSync(world.at(folder), { recursive: true }).map((name) =>
        world.at(join(folder, name)),
      ),
    );
    for (const path of paths.filter((it) => statSync(it).isFile())) damage(path, change);
  }
  const start = () =>
    world.hook(
      JSON.stringify({ hook_event_name: 'SessionStart', session_id: 'a', cwd: world.user }),
    );

  test('in the index is rebuilt by the learn that follows the hook', () => {
    for (const name of readdirSync(world.at('index'))) {
      damage(world.at(join('index', name)), change);
      for (const { status } of [start(), world.hook()]) expect(status).toBe(0);
      world.json('learn');
      expect(start().stdout, name).toContain('tone: plain');
      expectOffer(world.hook());
    }
  });

  test("among the hook's and the copies' records stops nothing", () => {
    writeFiles(world.home, { 'hook/sessions/a.held': '[]  ', 'hook/last-learn.json': '{}  ' });
    damageAll('hook', 'copies');
    damage(world.at('revision.json'), change);
    expect(start()).toMatchObject({ status: 0, stderr: '' });
    expect(world.run('learn').stderr).toContain("a hook's message was damaged, and is dropped");
    expect(world.json('learn').problems).toEqual([]);
    expectOffer(world.hook());
    expect(world.state()).toEqual(sound);
  });

  test.each(['config.json', 'team.json', 'hosts/manifest.json'])(
    'and is %s is named and kept, and moving it away helps',
    (name) => {
      const path = world.at(name);
      writeFiles(world.home, { [name]: change(Buffer.from('{ "exclude": ["client"] }')) });
      const bytes = readFileSync(path);
      expectRefusal(world.run(...(name === 'team.json' ? ['team', 'sync'] : ['learn'])), path);
      expectOffer(world.hook());
      expect(readFileSync(path)).toEqual(bytes);

      renameSync(path, `${path}.old`);
      world.json('install', '--yes');
      world.json('learn');
      expect(world.state()).toEqual(sound);
    },
  );
});
