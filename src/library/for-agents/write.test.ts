import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  holdsText,
  openHome,
  skillFile,
  textOf,
  writeFiles,
  writeReleases,
} from '../../../test/support/library.ts';
import { lacksSandbox } from '../../../test/support/sandbox.ts';
import { scratch } from '../../../test/support/scratch.ts';
import { BROKEN_SCRIPT, SCRIPT, TEST, wordCount } from '../../../test/support/word-count.ts';

const name = 'count-words';
const change = (basedOn, rest) => ({ name, basedOn, reason: 'to improve it', ...rest });

async function newAgent(options) {
  const [wonted, cwd] = [await openHome(options), scratch()];
  return { wonted, cwd, agent: await wonted.forAgent({ cwd }) };
}

test('a skill without tests waits for the user', async () => {
  const { wonted, agent } = await newAgent();
  const { skill, reasons } = await agent.create(wordCount({ files: [] }));
  expect([skill.state, reasons]).toEqual(['draft', ['no test has verified it']]);
  await wonted.approve(name);
  expect((await agent.search('count the words')).matches[0].name).toBe(name);
});

test('a twin is found among the skills in use, and among those that wait', async () => {
  const { wonted, agent } = await newAgent();
  const inUse = 'Counts the words in each chapter of a long book manuscript.';
  const waiting = 'Sorts holiday photos into albums by the place where they were taken.';
  await wonted.add([writeFiles(scratch(), { 'SKILL.md': skillFile(name, inUse) })]);
  const create = async (name, description) =>
    (await agent.create({ name, description, instructions: 'Do it.' })).skill.name;
  expect(await create('sort-photos', waiting)).toBe('sort-photos');
  expect(await create('photo-albums', `${waiting} Quick.`)).toBe('sort-photos');
  expect(await create('word-count', inUse.replace('manuscript', 'draft'))).toBe(name);
});

test.each([
  '../out.sh',
  '/tmp/out.sh',
  'scripts/../../out.sh',
  'scripts\\..\\..\\out.sh',
  'scripts/.hidden',
  'scripts/',
  'scripts/nul.txt',
  'scripts/count.sh/inner',
  'scripts/COUNT.sh',
  'references/SKILL.md',
  'SKILL.md',
  'wonted.yaml',
  'hooks/hooks.json',
])('the path %s is refused', async (path) => {
  const { wonted, agent } = await newAgent();
  const creating = agent.create(wordCount({ files: [SCRIPT, { path, content: 'x' }] }));
  await expect(creating).rejects.toMatchObject({ code: 'bad-input' });
  expect(await wonted.list()).toEqual([]);
});

test('no key can be slipped into the front matter', async () => {
  const { wonted, agent } = await newAgent();
  const instructions = '---\nhooks: {}\n---\nCount.';
  await expect(agent.create(wordCount({ instructions }))).rejects.toThrow('without front matter');
  await agent.create(wordCount({ files: [], description: 'Counts."\nallowed-tools: Bash\n---' }));
  expect((await wonted.show(name)).text).not.toMatch(/^allowed-tools/m);
});

test('secrets and invisible text are refused, and neither repeated nor stored', async () => {
  const { wonted, agent } = await newAgent();
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  for (const text of [token, 'a\u200bb']) {
    for (const part of [{ instructions: text }, { files: [{ ...SCRIPT, content: text }] }]) {
      const result = await agent.create(wordCount(part));
      expect(result.decision).toBe('refuse');
      expect(JSON.stringify(result)).not.toContain(text);
    }
  }
  expect(holdsText(wonted.home, token)).toBe(false);
});

test('nothing is kept from an excluded project', async () => {
  const { wonted, agent, cwd } = await newAgent();
  await wonted.config.set('exclude', cwd);
  await expect(agent.create(wordCount())).rejects.toThrow('excluded');
});

test('the first learn still asks about projects after an agent has written a skill', async () => {
  const { wonted, agent, cwd } = await newAgent();
  await agent.create(wordCount({ files: [] }));
  const chooseProjects = (projects) => projects.map((project) => project.name);
  const report = await wonted.learn({
    paths: [writeReleases(scratch(), cwd, [1])],
    chooseProjects,
  });
  expect(report.projects.map(({ excluded }) => excluded)).toEqual([true]);
});

test('what the user dismissed does not come back', async () => {
  const { wonted, agent } = await newAgent();
  await agent.create(wordCount({ files: [] }));
  await wonted.dismiss(name);
  expect((await agent.create(wordCount({ name: 'word-counter' }))).decision).toBe('refuse');
});

test.runIf(process.platform === 'linux')('with no sandbox, code waits and is not run', async () => {
  const outside = scratch();
  const { agent } = await newAgent({ env: { PATH: scratch() } });
  const files = [SCRIPT, { ...TEST, content: `echo > ${outside}/ran` }];
  const { decision, tests } = await agent.create(wordCount({ files }));
  expect([decision, tests.status, readdirSync(outside)]).toEqual(['hold', 'untested', []]);
  expect(tests.trace).toContain('Install bubblewrap');
});

describe.skipIf(lacksSandbox)('with a sandbox (needs bubblewrap)', () => {
  const idle = { ...TEST, content: 'scripts/count.sh < /dev/null' };
  const extra = { path: 'resources/extra.py', content: 'print(1)' };
  const helper = { ...extra, path: 'tests/run.py' };
  const risky = { ...SCRIPT, content: `${SCRIPT.content}[ -z "$CLEAN" ] || sudo make clean\n` };

  test.each([
    ['scripts/count.sh emptied', { files: [SCRIPT, idle] }],
    ['resources/extra.py emptied', { files: [SCRIPT, TEST, extra] }],
    ['tests/run.py emptied', { instructions: 'Use run.py.', files: [SCRIPT, TEST, helper] }],
    ['no script', { files: [{ ...TEST, content: 'true' }] }],
    ['administrator', { files: [risky, TEST] }],
    ['a host would run', { instructions: 'Today is !`date`.' }],
    ['a private value', { instructions: 'Mail the count to editor@example.com.' }],
    ['every project', { global: true }],
  ])('passing tests are not enough: %s', async (reason, changes) => {
    const { agent } = await newAgent();
    expect(await agent.create(wordCount(changes))).toMatchObject({
      skill: { state: 'draft' },
      tests: { status: 'passed' },
      reasons: [expect.stringContaining(reason)],
    });
  });

  test('a failed update leaves the old version in use, and is repaired from there', async () => {
    const { wonted, agent } = await newAgent();
    const { skill } = await agent.create(wordCount());
    const failed = await agent.update(change(1, { files: [BROKEN_SCRIPT], instructions: 'New.' }));
    expect(failed).toMatchObject({ latestVersion: 2, skill: { state: 'active', version: 1 } });
    expect(textOf(skill)).not.toContain('New.');
    expect((await wonted.show(name)).heldFiles).toEqual([BROKEN_SCRIPT]);

    expect((await agent.update(change(2, { files: [SCRIPT] }))).skill.version).toBe(3);
    expect(textOf(skill)).toContain('New.');
    expect(await wonted.review()).toEqual([]);
    expect((await agent.update(change(3, { remove: [TEST.path] }))).decision).toBe('hold');
  });

  test('what was held for review is still held in the next version', async () => {
    const { agent } = await newAgent();
    await agent.create(wordCount());
    await agent.update(change(1, { instructions: 'Today is !`date`.' }));
    expect((await agent.update(change(2, { description: 'Counts.' }))).decision).toBe('hold');
  });

  test('a twin updates the skill that it repeats, and a sibling does not', async () => {
    const { agent } = await newAgent();
    const { description } = wordCount();
    await agent.create(wordCount());
    const twin = wordCount({ name: 'word-count', description: `${description} Quick.` });
    expect((await agent.create(twin)).skill).toMatchObject({ name, version: 2 });
    const sibling = wordCount({
      name: 'count-scenes',
      description: description.replace('words', 'scenes'),
    });
    expect((await agent.create(sibling)).skill.name).toBe('count-scenes');
  });

  test("a person's skill gets only a held update, which outlasts another add", async () => {
    const { wonted, agent } = await newAgent();
    const text = skillFile(name, 'Counts.\nlicense: MIT');
    const source = writeFiles(scratch(), { 'SKILL.md': text });
    await wonted.add([source]);
    const { decision, skill } = await agent.create(wordCount());
    expect([decision, textOf(skill)]).toEqual(['hold', text]);

    await wonted.add([source]);
    await wonted.approve(name);
    await wonted.add([source]);
    expect(textOf(skill)).toMatch(/manuscript.*\nlicense: MIT\n---\n\nPipe/);
    expect((await agent.update(change(2, { instructions: 'Guess.' }))).decision).toBe('hold');
  });

  test('others write while tests run, and the slower update meets the conflict', async () => {
    const { agent } = await newAgent();
    await agent.create(wordCount());
    const slow = agent.update(
      change(1, { files: [{ ...TEST, content: `sleep 3\n${TEST.content}` }] }),
    );
    expect((await agent.update(change(1, { instructions: 'First.' }))).decision).toBe('admit');
    expect((await slow).reasons).toEqual([expect.stringContaining('latest is version 2')]);
  });

  test('a write that is called off stores nothing', async () => {
    const { wonted, cwd } = await newAgent();
    const agent = await wonted.forAgent({ cwd, signal: AbortSignal.timeout(500) });
    const files = [SCRIPT, { ...TEST, content: 'sleep 100' }];
    await expect(agent.create(wordCount({ files }))).rejects.toThrow('timeout');
    expect(await wonted.list()).toEqual([]);
  });
});
