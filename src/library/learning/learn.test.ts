import { rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { holdsText, openHome, writeFiles, writeReleases } from '../../../test/support/library.ts';
import { scratch } from '../../../test/support/scratch.ts';
import { BASE } from '../../recall/indexing/layer-file.ts';

const SHOP = '/srv/acme/shop';
const BLOG = '/srv/acme/blog';
const WEEK = [1, 2, 3, 4, 5, 6];
const REQUEST = 'release the package';

const shopHistory = (days = WEEK) => [writeReleases(scratch(), SHOP, days)];
const bothProjects = () => [writeReleases(shopHistory()[0], BLOG, WEEK, 'A private reply.')];
const recalled = async (wonted, cwd) => (await wonted.recall(REQUEST, { cwd })).matches;

test('learns a routine, explains it, and recalls it only in its project', async () => {
  const wonted = await openHome();
  const paths = shopHistory();
  const report = await wonted.learn({ paths });
  expect(report).toMatchObject({
    lookedIn: paths,
    files: { read: 6, unchanged: 0 },
    problems: [],
    sessions: 6,
    episodes: 6,
    projects: [{ name: 'shop', episodes: 6, isNew: true, excluded: false }],
    changes: [{ change: 'new', skill: { project: 'shop' }, evidence: { episodes: 6, days: 6 } }],
  });

  const { name } = report.changes[0].skill;
  expect((await wonted.show(name)).sources[0].examples[0]).toMatchObject({ session: 'shop-6' });
  expect(await recalled(wonted, SHOP)).toMatchObject([{ name }]);
  expect(await recalled(wonted, BLOG)).toEqual([]);
});

test("a project found inside another gets none of that one's skills", async () => {
  const wonted = await openHome();
  const outer = join(scratch(), 'shop');
  const inner = join(outer, 'vendor', 'theme');
  const sessions = (cwd, remote) => {
    writeFiles(cwd, {
      '.git/config': `[remote "origin"]\n\turl = https://example.com/${remote}\n`,
    });
    return (days) => wonted.learn({ paths: [writeReleases(scratch(), cwd, days)] });
  };
  await sessions(outer, 'shop')(WEEK);
  expect(await recalled(wonted, inner)).toHaveLength(1);
  await sessions(inner, 'theme')([1]);
  expect(await recalled(wonted, inner)).toEqual([]);
});

test('a worktree on disk belongs to its repository, wherever it lies', async () => {
  const wonted = await openHome();
  const main = writeFiles(join(scratch(), 'shop'), { '.git/worktrees/fix/commondir': '../..' });
  const worktree = writeFiles(scratch(), { '.git': `gitdir: ${main}/.git/worktrees/fix` });
  const history = writeReleases(writeReleases(scratch(), main, [1, 2, 3]), worktree, [4, 5, 6]);
  const { projects } = await wonted.learn({ paths: [history] });
  expect(projects).toMatchObject([{ name: 'shop', episodes: 6 }]);
  expect(await recalled(wonted, worktree)).toHaveLength(1);
});

test('reads only what is new, and mines only where something changed', async () => {
  const wonted = await openHome();
  const paths = bothProjects();
  await wonted.learn({ paths });
  const skills = await wonted.list();

  const progress = [];
  const onProgress = (step) => progress.push(step);
  const idle = await wonted.learn({ paths, onProgress });
  expect(idle).toMatchObject({ files: { read: 0, unchanged: 12 }, episodes: 0, changes: [] });
  expect(progress).toEqual([]);

  utimesSync(join(paths[0], 'blog-1.jsonl'), new Date(), new Date(0));
  writeReleases(paths[0], SHOP, [7]);
  const next = await wonted.learn({ paths, onProgress });
  expect(next).toMatchObject({ files: { read: 2, unchanged: 11 }, episodes: 1, changes: [] });
  expect(progress.at(-1)).toEqual({ stage: 'mining', done: 1, total: 1 });
  expect(await wonted.list()).toEqual(skills);
});

test("searches the hosts' folders when no paths are given", async () => {
  const HOME = scratch();
  const wonted = await openHome({ env: { HOME, USERPROFILE: HOME } });
  const folder = join(HOME, '.claude', 'projects');
  expect(await wonted.learn()).toMatchObject({
    lookedIn: expect.arrayContaining([folder]),
    problems: [],
  });
  writeReleases(folder, SHOP, WEEK);
  expect((await wonted.learn()).changes).toHaveLength(1);
});

test('names a missing path on every run, and learns from the rest', async () => {
  const wonted = await openHome();
  const history = writeFiles(shopHistory()[0], { 'noise.jsonl': Buffer.from([0, 1, 2]) });
  const paths = [history, join(history, 'missing')];
  expect((await wonted.learn({ paths })).changes).toHaveLength(1);
  const { problems } = await wonted.learn({ paths });
  expect(problems.map(({ path }) => path)).toEqual([paths[1]]);
});

test('mines what an interrupted run had imported', async () => {
  const wonted = await openHome();
  const onProgress = ({ stage }) => {
    if (stage === 'mining') throw new Error('interrupted');
  };
  await expect(wonted.learn({ paths: shopHistory(), onProgress })).rejects.toThrow('interrupted');
  expect((await wonted.learn({ paths: [] })).changes).toMatchObject([{ change: 'new' }]);
});

test('two runs at once make each change once', async () => {
  const [home, paths] = [scratch(), bothProjects()];
  const handles = await Promise.all([openHome({ home }), openHome({ home })]);
  const reports = await Promise.all(handles.map((wonted) => wonted.learn({ paths })));
  expect(reports.flatMap((report) => report.changes)).toHaveLength(2);
  expect(reports[0].episodes + reports[1].episodes).toBe(12);
  expect((await handles[0].list()).map((skill) => skill.version)).toEqual([1, 1, 1]);
});

test('a habit of two projects waits for approval, and then applies everywhere', async () => {
  const wonted = await openHome();
  const { pending } = await wonted.learn({ paths: bothProjects() });
  expect(pending).toMatchObject([{ skill: { state: 'draft' } }]);
  expect(await recalled(wonted, '/srv/elsewhere')).toEqual([]);
  await wonted.approve(pending[0].skill.name);
  expect(await recalled(wonted, '/srv/elsewhere')).toHaveLength(1);
});

test('episodes are erased when their time is up, and skills stay', async () => {
  let today = Date.UTC(2027, 0, 1);
  const wonted = await openHome({ now: () => new Date(today) });
  const paths = shopHistory();
  const storedAfter = async (days) => {
    today += days * 86_400_000;
    return (await wonted.learn({ paths })).projects[0].episodes;
  };
  const stored = [];
  // The time after a long absence is believed only once it has lasted, as it has by day 730.
  for (const days of [0, 700, 30, 1]) stored.push(await storedAfter(days));
  expect(stored).toEqual([6, 6, 6, 0]);
  expect(await recalled(wonted, SHOP)).toHaveLength(1);
});

test.each([
  ['missing', (file) => rmSync(file)],
  ['damaged', (file) => writeFileSync(file, 'noise')],
])('an index that is %s is rebuilt', async (_, spoil) => {
  const wonted = await openHome();
  await wonted.learn({ paths: shopHistory() });
  spoil(join(wonted.home, 'index', BASE));
  expect(await recalled(wonted, SHOP)).toHaveLength(1);
});

describe('a candidate', () => {
  async function withCandidate(options) {
    const wonted = await openHome(options);
    const paths = shopHistory([1, 2, 3]);
    const { pending } = await wonted.learn({ paths });
    expect(pending).toMatchObject([
      { skill: { state: 'candidate' }, reasons: ['2 more episodes'] },
    ]);
    const learnDays = (days) => wonted.learn({ paths: [writeReleases(paths[0], SHOP, days)] });
    return { wonted, name: pending[0].skill.name, learnDays };
  }

  test('goes active when its evidence is there', async () => {
    const { name, learnDays } = await withCandidate();
    const report = await learnDays([4, 5]);
    expect(report).toMatchObject({ changes: [{ change: 'new', skill: { name } }], pending: [] });
  });

  test('stays active once approved', async () => {
    const { wonted, name, learnDays } = await withCandidate();
    await wonted.approve(name);
    expect((await learnDays([4])).pending).toEqual([]);
    expect(await wonted.list()).toMatchObject([{ name, state: 'active' }]);
    await expect(wonted.approve(name)).rejects.toMatchObject({ code: 'wrong-state' });
  });

  test('stays dismissed, until it is approved', async () => {
    const { wonted, name, learnDays } = await withCandidate();
    await wonted.dismiss(name);
    expect(await learnDays([4, 5, 6, 7, 8])).toMatchObject({
      changes: [],
      pending: [],
      problems: [],
    });
    expect(await wonted.list()).toMatchObject([{ name, state: 'archived' }]);
    expect((await wonted.approve(name)).state).toBe('active');
  });

  test('goes away when it is no longer proposed', async () => {
    let today = 0;
    const { wonted, learnDays } = await withCandidate({ now: () => new Date(today) });
    today += 800 * 86_400_000;
    await wonted.learn({ paths: [] });
    // The new time is believed once it has lasted a week.
    today += 7 * 86_400_000;
    expect(await learnDays([4])).toMatchObject({ changes: [], pending: [] });
    expect(await wonted.list()).toEqual([]);
  });
});

describe('an excluded project', () => {
  test.each(['blog', 'Blog', BLOG, `${BLOG}/src`])('leaves no text behind: %s', async (entry) => {
    const wonted = await openHome();
    const { projects } = await wonted.learn({ paths: bothProjects(), exclude: [entry] });
    expect(projects).toMatchObject([
      { excluded: false },
      { name: 'blog', excluded: true, episodes: 0 },
    ]);
    expect(holdsText(wonted.home, 'Released.')).toBe(true);
    expect(holdsText(wonted.home, 'A private reply.')).toBe(false);
  });

  test('can be chosen on the first run, and is read once it is included again', async () => {
    const wonted = await openHome();
    const paths = bothProjects();
    const offers = [];
    const chooseProjects = (projects) => {
      offers.push(projects.map(({ name, episodes }) => `${name} ${episodes}`).sort());
      expect(holdsText(wonted.home, 'blog')).toBe(false);
      return ['blog'];
    };
    await wonted.learn({ paths, chooseProjects });
    expect((await wonted.learn({ paths, chooseProjects })).files.read).toBe(0);
    expect(offers).toEqual([['blog 6', 'shop 6']]);

    await wonted.config.unset('exclude');
    const report = await wonted.learn({ paths });
    expect(report).toMatchObject({ files: { read: 6 }, changes: [{ skill: { project: 'blog' } }] });
  });

  test('leaves recall at once, and comes back with its skills', async () => {
    const wonted = await openHome();
    await wonted.learn({ paths: shopHistory() });
    await wonted.config.set('exclude', 'shop');
    expect(await recalled(wonted, SHOP)).toEqual([]);
    expect(await wonted.list()).toMatchObject([{ state: 'dormant' }]);
    await wonted.config.unset('exclude');
    expect(await recalled(wonted, SHOP)).toHaveLength(1);
  });

  test('is pointed out when its name matches nothing', async () => {
    const { problems } = await (await openHome()).learn({
      paths: shopHistory(),
      exclude: ['shpo'],
    });
    expect(problems).toMatchObject([{ path: 'shpo' }]);
  });
});

test.each(['~/work', ' blog '])('%j, written into config.json by hand, excludes', async (entry) => {
  const HOME = scratch();
  const wonted = await openHome({ env: { HOME, USERPROFILE: HOME } });
  writeFiles(wonted.home, { 'config.json': JSON.stringify({ exclude: [entry] }) });
  const paths = [writeReleases(scratch(), join(HOME, 'work', 'blog'), WEEK)];
  expect(await wonted.learn({ paths })).toMatchObject({ episodes: 0 });
});
