import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { databaseOf, openHome, textOf, writeFiles } from '../../../test/support/library.ts';
import { saveProjects } from '../../store/projects.ts';
import { loadSkills } from '../../store/skills.ts';
import { loadVersion } from '../../store/versions.ts';
import { OwnerCache } from '../layers/owner-cache.ts';
import { adoptEdits, publishPending } from '../publishing/sync.ts';
import { transact } from '../workspace.ts';
import { changeOf, submit } from './gate.ts';

const MARKS = ['build', 'version', 'publish', 'tag'];

function mined({ step = 'Run the build.', key = 'ship', marks = MARKS, evidence, ...rest } = {}) {
  const episodes = evidence?.episodes ?? ['one'];
  return {
    origin: 'mined',
    action: 'write',
    reason: 'it repeats',
    name: 'ship',
    kind: 'routine',
    habit: { key, marks },
    content: {
      description: rest.description ?? 'Ships the package.',
      lines: [{ text: step, episodes }],
      evidenceLine: `Seen ${episodes.length} times.`,
      procedure: { format: 1, scope: 'global', triggers: {}, parameters: [], steps: [] },
    },
    evidence: {
      episodes,
      sessions: 3,
      lacks: [],
      replay: { steps: 0.8 },
      requests: [],
      counterRequests: [],
      saved: { failedCalls: 0, repeatedRequests: 0 },
      ...evidence,
    },
    ...rest,
  };
}

const short = { lacks: ['2 more days'] };
const unproven = { replay: { steps: 0.79 } };
const retirement = { origin: 'mined', action: 'retire', reason: 'it lapsed', habitKey: 'ship' };

/** A home, and a way to put proposals to its gate as mining does. */
async function library() {
  const wonted = await openHome();
  const db = await databaseOf(wonted.home);
  const store = { db, owner: 'local' };
  const workspace = {
    store,
    folder: wonted.home,
    home: wonted.home,
    env: {},
    cache: new OwnerCache(),
    now: () => new Date(0),
  };

  async function propose(...proposals) {
    await adoptEdits(workspace, await loadSkills(store));
    const rulings = await transact(workspace, async (inside) =>
      submit(inside, proposals, await loadSkills(inside.store)),
    );
    await publishPending(workspace);
    return rulings[0];
  }
  return { wonted, store, propose, only: async () => (await wonted.list())[0] };
}

describe('a new mined skill', () => {
  test.each([
    ['active', {}, []],
    ['candidate', { evidence: { ...short, ...unproven } }, ['2 more days']],
    [
      'draft',
      { evidence: unproven },
      ['work that it was not learned from had 79% of its steps, and it needs 80%'],
    ],
    ['draft', { needsApproval: 'it is global' }, ['it is global']],
  ])('becomes %s', async (state, details, reasons) => {
    const { wonted, propose } = await library();
    await propose(mined(details));
    const skill = await wonted.show('ship');
    expect(skill).toMatchObject({ state, reasons, version: 1 });
    expect(existsSync(skill.path)).toBe(state === 'active');
    expect((await wonted.recall('ship the package')).matches).toHaveLength(
      Number(state === 'active'),
    );
  });

  test.each([
    [{ step: 'Write to someone@corp.example.org.' }, /private/],
    [{ step: 'See !`whoami` first.' }, /run or expand/],
    [{ description: 'long '.repeat(300) }, /longer than/],
  ])('is refused for %j', async (details, reason) => {
    const { wonted, propose } = await library();
    const { verdict } = await propose(mined(details));
    expect(verdict).toMatchObject({ decision: 'refuse', reasons: [expect.stringMatching(reason)] });
    expect(await wonted.list()).toEqual([]);
  });

  test("takes its project's name as a suffix where another project has its name", async () => {
    const { wonted, store, propose } = await library();
    const project = (id, name) => ({ id, name, folders: [], remotes: [], files: [] });
    await saveProjects(store, [project('a', 'shop'), project('b', 'My Blog')]);
    await propose(mined({ project: 'a' }), mined({ project: 'b' }), mined());
    const names = (await wonted.list()).map(({ name }) => name);
    expect(names).toEqual(['ship', 'ship-global', 'ship-my-blog']);
  });

  test('leaves alone a folder of its name that someone else made', async () => {
    const { wonted, propose, only } = await library();
    const path = writeFiles(join(wonted.home, 'skills', 'ship'), { 'SKILL.md': 'mine' });
    await propose(mined());
    expect((await only()).name).toBe('ship-2');
    expect(textOf({ path })).toBe('mine');
  });
});

describe('an update', () => {
  test('keeps the name, makes a version, and leaves the old version whole', async () => {
    const { store, propose, only } = await library();
    await propose(mined());
    const ruling = await propose(mined({ name: 'other', step: 'Run the tests.' }));
    expect(changeOf(ruling)).toBe('updated');
    expect(await only()).toMatchObject({ name: 'ship', version: 2 });
    expect(textOf(await only())).toContain('Run the tests.');
    const first = await loadVersion(store, { id: ruling.after.id, version: 1 });
    expect(first.lines).toEqual([{ text: 'Run the build.', episodes: ['one'] }]);
  });

  test.each([
    [['build', 'version', 'publish', 'push'], 'routine', 1],
    [['build', 'version', 'publish', 'push', 'announce'], 'routine', 1],
    [['push', ...MARKS], 'routine', 1],
    [['push', 'announce', ...MARKS], 'routine', 2],
    [['lint', 'version', 'publish', 'tag'], 'routine', 2],
    [['build', 'version'], 'routine', 2],
    [MARKS, 'pitfall', 2],
  ])('with a new key and the marks %j of a %s leaves %i', async (marks, kind, count) => {
    const { wonted, propose } = await library();
    await propose(mined());
    await propose(mined({ name: 'release', key: 'release', marks, kind }));
    expect(await wonted.list()).toHaveLength(count);
  });

  test('with a new key and other steps, but the same name and core, makes no twin', async () => {
    const { wonted, propose } = await library();
    await propose(mined());
    await propose(mined({ key: 'release', marks: ['build', 'push'], step: 'Push it.' }));
    expect(await wonted.list()).toMatchObject([{ name: 'ship', version: 2 }]);
  });

  test('of the evidence alone makes no version, but is recalled and explained', async () => {
    const { wonted, propose } = await library();
    await propose(mined());
    const requests = [{ text: 'out the door with it', episode: 'two' }];
    await propose(mined({ evidence: { episodes: ['two', 'three'], requests } }));
    expect(await wonted.show('ship')).toMatchObject({
      version: 1,
      evidence: { episodes: 2 },
      sources: [{ line: 'Run the build.', episodes: 3 }],
    });
    expect((await wonted.recall('out the door with it')).decision).not.toBe('none');
  });

  test.each([[short], [unproven], [{}]])(
    'that fails leaves the active version',
    async (evidence) => {
      const { propose, only } = await library();
      await propose(mined());
      const step = evidence.lacks || evidence.replay ? 'Run the tests.' : 'Run !`it` now.';
      await propose(mined({ step, evidence }));
      expect(await only()).toMatchObject({ state: 'active', version: 1 });
      expect(textOf(await only())).toContain('Run the build.');
    },
  );

  test('that is held can be read, turned down for good, or approved', async () => {
    const { wonted, propose } = await library();
    const held = (step) => propose(mined({ step, needsApproval: 'it is global' }));
    await propose(mined());
    await held('Run the tests.');
    expect((await wonted.show('ship')).heldText).toContain('Run the tests.');
    expect(await wonted.dismiss('ship')).toMatchObject({ state: 'active', version: 1 });
    await held('Run the tests.');
    expect(await wonted.review()).toEqual([]);

    await held('Run the linter.');
    expect(textOf(await wonted.approve('ship'))).toContain('Run the linter.');
    await held('Run the linter.');
    expect(await wonted.review()).toEqual([]);
  });
});

test('a retired skill leaves recall and the disk, and comes back with new proof', async () => {
  const { wonted, propose, only } = await library();
  await propose(mined());
  expect(changeOf(await propose(retirement))).toBe('retired');
  expect(existsSync((await only()).path)).toBe(false);
  expect((await wonted.recall('ship the package')).matches).toEqual([]);

  await propose(mined({ evidence: short }));
  expect((await only()).state).toBe('archived');
  await propose(mined());
  expect(await wonted.list()).toMatchObject([{ name: 'ship', state: 'active' }]);
});

describe('a working copy', () => {
  async function withCopy() {
    const made = await library();
    await made.propose(mined());
    return { ...made, file: join((await made.only()).path, 'SKILL.md') };
  }
  const replaceIn = (file, from, to) =>
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll(from, to));

  test.each(['steps: [', 'steps: *missing'])('keeps a wonted.yaml that reads %j', async (text) => {
    const { wonted, only } = await withCopy();
    const path = writeFiles((await only()).path, { 'wonted.yaml': text });
    expect((await wonted.learn({ paths: [] })).problems).toEqual([
      { path, cause: expect.stringContaining('wonted.yaml is not followed') },
    ]);
    expect((await only()).version).toBe(2);
    expect(readFileSync(join(path, 'wonted.yaml'), 'utf8')).toBe(text);
  });

  test('is rebuilt when it is gone', async () => {
    const { wonted, only } = await withCopy();
    rmSync(join(wonted.home, 'skills'), { recursive: true });
    expect(textOf(await only())).toContain('Run the build.');
  });

  test('keeps what the user added around the block through updates', async () => {
    const { propose, only, file } = await withCopy();
    appendFileSync(file, '\nNever on Fridays.\n');
    replaceIn(file, '\n', '\r\n');
    writeFiles((await only()).path, { 'notes/more.md': 'More.' });
    await propose(mined({ step: 'Run the tests.', description: 'Ships it for $& less.' }));
    expect(textOf(await only())).toMatch(/for \$& less.*Run the tests.*Never on Fridays/s);
    expect(existsSync(join((await only()).path, 'notes/more.md'))).toBe(true);
    expect((await only()).version).toBe(3);
  });

  test.each([
    ['SKILL.md', 'Run the build.', 'Do it my way.'],
    ['SKILL.md', 'Ships the package.', 'My own words.'],
    ['wonted.yaml', 'format: 1', 'steps: [ {'],
  ])("is the user's own after an edit of %s: %s", async (name, from, to) => {
    const { propose, only } = await withCopy();
    const file = join((await only()).path, name);
    replaceIn(file, from, to);
    await propose(mined({ step: 'Run the tests.' }));
    await propose(retirement);
    expect(await only()).toMatchObject({ state: 'active', version: 2 });

    rmSync((await only()).path, { recursive: true });
    expect(textOf(await only())).not.toContain('Run the tests.');
    expect(readFileSync(file, 'utf8')).toContain(to);
  });

  test("is not changed by an editor's litter, or by saving it as it was", async () => {
    const { wonted, only, file } = await withCopy();
    writeFiles((await only()).path, { '.SKILL.md.swp': 'x', 'SKILL.md~': 'x' });
    replaceIn(file, 'build', 'build');
    expect((await wonted.show('ship')).version).toBe(1);
  });

  test('that cannot be read is named, and left as it is', async () => {
    const { wonted, propose, only, file } = await withCopy();
    writeFileSync(file, '');
    await propose(mined({ step: 'Run the tests.' }));
    const { problems } = await wonted.learn({ paths: [] });
    expect(problems).toEqual([{ path: (await only()).path, cause: 'its SKILL.md is empty' }]);
    expect(readFileSync(file, 'utf8')).toBe('');
  });
});

test('no run of proposals makes a twin, demotes a skill, or undoes a dismissal', async () => {
  const proposal = fc.record({
    step: fc.constantFrom('One.', 'Two.'),
    key: fc.constantFrom('ship', 'release'),
    evidence: fc.constantFrom({}, short, unproven),
  });
  const moves = fc.array(fc.oneof({ arbitrary: proposal, weight: 5 }, fc.constant('dismiss')));
  const property = fc.asyncProperty(moves, async (some) => {
    const { wonted, propose, only } = await library();
    await propose(mined({ evidence: short }));
    for (const move of some) {
      const before = await only();
      if (move === 'dismiss') {
        await wonted.dismiss('ship');
        continue;
      }
      await propose(mined(move));
      const after = await wonted.list();
      expect(after).toHaveLength(1);
      if (['active', 'archived'].includes(before.state)) expect(after[0].state).toBe(before.state);
      expect((await propose(mined(move))).after).toBeUndefined();
    }
  });
  await fc.assert(property, { numRuns: 25 });
});
