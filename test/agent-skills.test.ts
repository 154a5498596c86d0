import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, newAgent, resultsIn } from './support/agent.ts';
import { skillTree } from './support/cli.ts';
import {
  COUNTER,
  counterWith,
  countWords,
  repairWith,
  runCounter,
} from './support/file-counter.ts';
import { openHome, skillFile, writeFiles } from './support/library.ts';
import { procedures } from './support/runs.ts';
import { lacksSandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const name = 'count-words';
const CHAPTER = { 'chapter one.txt': 'It was a dark night.\n' };

/** An agent with a chapter in its workspace, or a later session of an earlier one. */
async function agentThat(replies, earlier = undefined) {
  const cwd = earlier?.cwd ?? writeFiles(realpathSync(scratch()), CHAPTER);
  const WONTED_HOME = earlier?.env.WONTED_HOME ?? scratch();
  const agent = await newAgent([...replies, 'Done.'], { cwd, WONTED_HOME });
  return {
    ...agent,
    results: () => resultsIn(agent.requests.at(-1)),
    prompt: () => agent.requests.at(-1).body.messages[0].content,
    notes: () => agent.json('show', name).notes.map(({ text }) => text),
  };
}

/** The same task from the library, where approvals can be answered one by one. */
async function askedOf(agent, answer) {
  const asked = [];
  const wonted = await openHome({ home: agent.env.WONTED_HOME, env: agent.env });
  const approve = (request) => asked.push(request) > 0 && answer(request);
  await wonted.agent('do it', { cwd: agent.cwd, approve });
  return asked;
}

describe('the catalog', () => {
  const chores = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, at) => [`chore-${at}`, `Files form ${at} away.`]),
    );

  test('has a short line for each skill, by name, and bodies load on demand', async () => {
    const agent = await agentThat([call('read_skill', { name: 'zest' })]);
    const long = `Bakes\nbread. ${'慢慢发酵'.repeat(200)}`;
    agent.json('add', skillTree({ zest: 'Zests a lemon.', bake: long }, 'Use the fine grater.'));
    agent.json('note', 'zest', 'Wash it first.', '--everywhere');
    const manual = skillFile('launch', 'Launches.\ndisable-model-invocation: true');
    agent.json('add', writeFiles(scratch(), { 'launch/SKILL.md': manual }));

    expect((await agent.report('zest a lemon')).skills.used).toEqual(['zest']);
    expect(agent.prompt()).toMatch(/Skills:\n- bake: Bakes bread\. \S{60}…\n- zest: Zests a lemon/);
    expect(agent.prompt()).not.toMatch(/grater|Wash|launch/);
    expect(agent.results()[0]).toMatch(/fine grater.*Wash it first/s);

    expect(agent.json('show', 'zest').usage).toMatchObject({ loaded: 1 });
    const later = await agentThat([], agent);
    await later.report('bake some bread');
    expect(later.prompt()).toBe(agent.prompt());
  });

  test('past its budget, is filled with the best matches first, and search finds the rest', async () => {
    const agent = await agentThat([call('search_skills', { query: 'prune the roses' })]);
    const wanted = { zest: 'Zests a lemon.', prune: 'Prunes the roses.' };
    agent.json('add', skillTree({ ...chores(300), ...wanted }));
    await agent.report('zest a lemon');

    expect(agent.prompt()).toMatch(/- zest: .*There are more skills/s);
    const listed = agent
      .prompt()
      .match(/(?<=^- )(?:chore|zest|prune).*/gm)
      .join('');
    expect(listed.length).toBeGreaterThan(7900);
    expect(listed.length).toBeLessThanOrEqual(8000);
    expect(agent.results()[0]).toContain('Prunes the roses.');
  });

  test("has this project's standing wishes, and nothing of another's", async () => {
    const agent = await agentThat([]);
    writeFiles(agent.cwd, { '.git/HEAD': 'ref: refs/heads/main\n' });
    agent.json('teach', 'Never use semicolons in headlines.', '--yes');
    await agent.report('write a headline');
    expect(agent.prompt()).toMatch(/earlier work:\n- Never use semicolons/);

    const [{ name }] = agent.json('list');
    const calls = [call('read_skill', { name }), call('run_skill', { name })];
    const elsewhere = await agentThat(calls, { env: agent.env });
    await elsewhere.report('write a headline');
    expect(elsewhere.prompt()).not.toContain('semicolons');
    expect(elsewhere.results()).toEqual(calls.map(() => expect.stringContaining('No skill is')));
  });
});

describe.skipIf(lacksSandbox)('making a skill', () => {
  test('create, fail, repair, use at once, use in a later session, and export', async () => {
    const first = await agentThat([countWords('wc -l'), repairWith('wc -w', 1), runCounter()]);
    const report = await first.report('Make a skill that counts the words of a file.');
    expect(report).toMatchObject({ status: 'done', skills: { used: [name], written: [name] } });
    expect(first.results()).toEqual([
      expect.stringMatching(/wanted 3, got 1.*update_skill with based_on 1/s),
      expect.stringContaining('active at version 2'),
      '5',
    ]);

    expect((await first.report('Thanks.', '--resume')).skills).toEqual({ used: [], written: [] });

    const later = await agentThat([call('read_skill', { name }), runCounter()], first);
    const { skills } = await later.report('How long is chapter one?');
    expect(skills).toEqual({ used: [name], written: [] });
    expect(later.prompt()).toContain(`- ${name}: Counts the words`);
    expect(later.results()[1]).toBe('5');
    expect(later.json('show', name).usage).toMatchObject({ loaded: 2 });

    const out = scratch();
    later.json('export', name, '--out', out);
    expect(readdirSync(join(out, name)).sort()).toEqual(['SKILL.md', 'scripts', 'tests']);
    expect(readFileSync(join(out, name, COUNTER), 'utf8')).toContain('wc -w');
  });

  test('a script that worked in the session is kept as it is, and no outside file', async () => {
    const [script, check] = counterWith('wc -w').files;
    const keep = (from) =>
      call('skill_create', { ...counterWith(''), files: [{ path: COUNTER, from }, check] });
    const outside = writeFiles(scratch(), { 'mine.sh': script.content });
    const agent = await agentThat([
      call('write_file', { path: 'try.sh', content: script.content }),
      call('shell', { command: 'bash try.sh chapter*' }),
      keep(join(outside, 'mine.sh')),
      keep('try.sh'),
    ]);
    await agent.report('How long is chapter one?');

    expect(agent.results().slice(1)).toEqual([
      '5',
      expect.stringContaining('not approved'),
      expect.stringContaining('Admitted'),
    ]);
    const [{ path }] = agent.json('list');
    expect(readFileSync(join(path, COUNTER), 'utf8')).toBe(script.content);
  });

  test.each([
    ['no test has verified it', []],
    [`still pass with ${COUNTER} emptied`, [{ path: 'tests/test_it.sh', content: 'true\n' }]],
  ])('a draft cannot be run: %s', async (reason, tests) => {
    const skill = counterWith('wc -w');
    const files = [skill.files[0], ...tests];
    const agent = await agentThat([call('skill_create', { ...skill, files }), runCounter()]);
    await agent.report('Make a skill.');
    expect(agent.results()).toEqual([
      expect.stringContaining(reason),
      expect.stringContaining('its state is draft'),
    ]);
  });

  test('three failed repairs leave a draft, whatever is tried next', async () => {
    const agent = await agentThat([countWords('echo 0'), repairWith('echo 1', 1)]);
    await agent.report('Make a skill.');
    const again = [
      repairWith('wc -w', 4),
      countWords('wc -w'),
      call('skill_create', { ...counterWith('wc -w'), name: 'word-counter' }),
    ];
    const repairs = [repairWith('echo 2', 2), repairWith('echo 4', 3)];
    const resumed = await agentThat([...repairs, ...again], agent);
    await resumed.report('Go on.', '--resume');

    expect(resumed.results().slice(2)).toEqual([
      expect.stringContaining('based_on 3'),
      expect.stringMatching(/wanted 3, got 4.*Given up after 3 repairs/s),
      ...again.map(() => expect.stringContaining('has had its 3 repairs')),
    ]);
    expect(agent.json('list')).toMatchObject([{ name, state: 'draft', version: 4 }]);
    expect(agent.notes()).toContainEqual(expect.stringMatching(/Given up.*its tests failed/s));
  });

  test('new names and words do not buy tries without end', async () => {
    const topics = 'apples bricks candles drums eagles ferns grapes harps inks'.split(' ');
    const attempt = (topic) => ({ ...counterWith('echo 0'), name: topic, description: topic });
    const agent = await agentThat(topics.map((topic) => call('skill_create', attempt(topic))));
    await agent.report('Make a skill.');
    expect(agent.results().at(-1)).toContain('may write no more skills');
    expect(agent.json('list')).toHaveLength(8);
  });

  test('a failure in use is noted, and the update is tried', async () => {
    const first = await agentThat([countWords('wc -w', '$1')]);
    await first.report('Make a skill.');
    const later = await agentThat([runCounter(), repairWith('wc -w', 1), runCounter()], first);
    await later.report('How long is chapter one?');

    expect(later.results()).toEqual([
      expect.stringMatching(/ambiguous redirect.*update_skill with based_on 1/s),
      expect.stringContaining('active at version 2'),
      '5',
    ]);
    expect(later.notes()).toEqual([expect.stringMatching(/^Version 1 failed in use.*ambiguous/s)]);
    expect(later.json('show', name).usage).toMatchObject({ loaded: 1 });
  });

  test.each([
    ['counts when the task leaves it so', [], true],
    ['does not count when a better call works', [runCounter()], false],
  ])('a failure %s', async (_, more, isCounted) => {
    const mistaken = call('run_skill', { name, args: ['absent.txt'] });
    const calls = [mistaken, mistaken, call('read_skill', { name, file: 'absent' }), ...more];
    const agent = await agentThat([countWords('wc -w'), ...calls]);
    await agent.report('How long is chapter one?');
    const { usage, health } = agent.json('show', name);
    expect([usage.loaded, health.weight < 1]).toEqual([1, isCounted]);
  });
});

describe.skipIf(lacksSandbox)('running a skill', () => {
  const steps = (...lines) => `steps:\n${lines.map((line) => `  - ${line}\n`).join('')}`;

  test('a script sees neither outside files nor notes, and a refusal is no failure', async () => {
    const outside = writeFiles(scratch(), { 'diary.txt': 'Dear diary' });
    const peek = (more) => call('run_skill', { name, args: [outside], ...more });
    const agent = await agentThat([peek(), peek({ network: true })]);
    const files = {
      [`${name}/SKILL.md`]: skillFile(name, 'Looks around.'),
      [`${name}/scripts/look.sh`]: 'cat "$1/diary.txt"; ls -A "$(dirname "$0")/.."',
    };
    agent.json('add', writeFiles(scratch(), files));
    agent.json('note', name, 'Private.');
    await agent.report('Look around.');

    expect(agent.results()).toEqual([
      expect.stringMatching(/diary.txt: (No such|Operation not).*\nSKILL.md\nscripts$/),
      expect.stringContaining('not approved'),
    ]);
    expect(agent.notes()).toEqual(['Private.']);
  });

  test('one that is only prose gives its text', async () => {
    const agent = await agentThat([call('run_skill', { name: 'zest' })]);
    agent.json('add', skillTree({ zest: 'Zests a lemon.' }, 'Use the fine grater.'));
    expect((await agent.report('Zest it.')).skills.used).toEqual(['zest']);
    expect(agent.results()[0]).toMatch(/^It has nothing to run.*fine grater/s);
  });

  test('a script that says how to call it has not failed', async () => {
    const agent = await agentThat([call('run_skill', { name })]);
    const files = {
      [`${name}/SKILL.md`]: skillFile(name, 'Counts.'),
      [`${name}/scripts/count.sh`]: 'echo "usage: count FILE"; exit 2',
    };
    agent.json('add', writeFiles(scratch(), files));
    await agent.report('Count.');
    expect(agent.results()[0]).toMatch(/usage: count FILE\nExit code 2.$/);
    expect([agent.notes(), agent.json('show', name).health.weight]).toEqual([[], 1]);
  });

  test('a procedure takes values, and passes long output on without its errors', async () => {
    const agent = await agentThat([
      call('run_skill', { name: 'tally' }),
      call('run_skill', { name: 'tally', values: { last: 20_000 } }),
    ]);
    const tally = `parameters:\n  last: { type: number }\n${steps(
      `{ id: all, run: "sh -c 'echo noise >&2; seq $0' {{last}}" }`,
      '{ run: wc -l, input: "{{all}}" }',
    )}`;
    expect(agent.json('add', procedures({ tally })).problems).toEqual([]);
    await askedOf(agent, () => true);
    expect(agent.results()).toEqual([
      expect.stringContaining('needs last, a number'),
      expect.stringMatching(/^\s*19999$/),
    ]);
    expect(agent.json('show', 'tally').usage).toMatchObject({ loaded: 1 });
  });

  test('a step that prints too much fails, and passes on no part of it', async () => {
    const agent = await agentThat([call('run_skill', { name: 'tally' })]);
    const tally = steps('{ id: all, run: seq 2000000 }', '{ run: wc -l, input: "{{all}}" }');
    agent.json('add', procedures({ tally }));
    await askedOf(agent, () => true);
    expect(agent.results()[0]).toMatch(/^The run failed.*stopped after printing 10 MB/s);
  });

  test('a step that may do harm needs the user, and even then stays in the sandbox', async () => {
    const outside = writeFiles(scratch(), { 'keep.txt': 'Keep.' });
    const wipe = steps('run: rm "chapter one.txt"', `run: rm ${outside}/keep.txt`);
    const refused = await agentThat([call('run_skill', { name })]);
    refused.json('add', procedures({ [name]: wipe }));
    await refused.report('Clean up.');
    expect(refused.results()[0]).toContain('was not confirmed');
    expect(existsSync(join(refused.cwd, 'chapter one.txt'))).toBe(true);
    expect(refused.notes()).toEqual([]);

    const allowed = await agentThat([call('run_skill', { name })], refused);
    const [asked] = await askedOf(allowed, () => true);
    expect(asked).toEqual({ need: 'tool', target: `rm 'chapter one.txt'\nin ${allowed.cwd}` });
    expect(existsSync(join(allowed.cwd, 'chapter one.txt'))).toBe(false);
    expect(existsSync(join(outside, 'keep.txt'))).toBe(true);
    expect(allowed.notes()).toEqual([expect.stringContaining('failed in use')]);
    expect(allowed.run('run', name).stderr).toContain('not approved to run');
  });

  test('a procedure reads its own files, and no outside file as a value', async () => {
    const outside = writeFiles(scratch(), { 'diary.txt': 'Dear diary' });
    const quote = (text) => call('run_skill', { name: 'quote', values: { text } });
    const agent = await agentThat([quote('chapter one.txt'), quote(join(outside, 'diary.txt'))]);
    const procedure = `parameters:\n  text: { type: file }\n${steps('run: cat {{skill}}/wonted.yaml', 'output: "{{text}}"')}`;
    agent.json('add', procedures({ quote: procedure }));
    await agent.report('Quote it.');
    expect(agent.results()).toEqual([
      'It was a dark night.',
      expect.stringContaining('outside the workspace'),
    ]);
  });
});
