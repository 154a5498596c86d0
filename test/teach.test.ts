import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ClaudeTranscript } from './support/claude-transcript.ts';
import { lacks, newCli } from './support/cli.ts';
import { PLANTED, weeklyReport } from './support/documents.ts';
import { openHome, textOf, writeFiles } from './support/library.ts';
import { connect } from './support/mcp.ts';
import { serveModel } from './support/model-server.ts';
import { scratch } from './support/scratch.ts';

const WEEKLY =
  "Every Friday afternoon, write my weekly report from this week's commits, three bullets a section";
const YES = { confirm: true };

const fileOf = (name, text) => join(writeFiles(scratch(), { [name]: text }), name);
const yamlOf = (skill) => readFileSync(join(skill.path, 'wonted.yaml'), 'utf8');

function repository() {
  const folder = join(scratch(), 'shop');
  mkdirSync(join(folder, '.git'), { recursive: true });
  return folder;
}

describe('a sentence', () => {
  test.each([
    [WEEKLY, 'draft the weekly report', 'three bullets a section'],
    ['每周五下午，根据本周的提交写周报，每节三条', '帮我写周报', '每节三条'],
  ])('%s needs no model', async (sentence, request, style) => {
    const wonted = await openHome();
    const { skill, times } = await wonted.teach(sentence, YES);
    expect(skill).toMatchObject({ name: 'weekly-report', kind: 'routine', state: 'active' });
    expect(times).toEqual(['At 14:00, on Friday']);
    expect(textOf(skill)).toContain(style);
    expect(await wonted.recall(request)).toMatchObject({
      decision: 'suggest',
      matches: [{ name: 'weekly-report' }],
    });
    expect((await wonted.recall('fix the weekly report page')).decision).toBe('none');
  });

  test.each([
    ['Every day at 9, tidy up', 'At 09:00, every day'],
    ['Every weekday at 9, tidy up', 'At 09:00, on weekdays'],
    ['On the 2nd of every month at 9, tidy up', 'At 09:00, on day 2 of the month'],
  ])('%s is offered %s', async (sentence, time) => {
    expect((await (await openHome()).teach(sentence)).times).toEqual([time]);
  });

  test('whose words give no name says how to choose one', async () => {
    expect((await (await openHome()).teach('给花浇水')).warnings.join()).toContain('be ASCII');
  });

  test('unconfirmed it waits for review, and declined it is not stored', async () => {
    const wonted = await openHome();
    expect((await wonted.teach(WEEKLY, { confirm: () => false })).skill).toBeUndefined();
    expect(await wonted.list()).toEqual([]);

    expect((await wonted.teach(WEEKLY)).skill.state).toBe('draft');
    expect((await wonted.recall('write my weekly report')).matches).toEqual([]);
    expect((await wonted.approve('weekly-report')).state).toBe('active');
  });

  test('said twice it is one skill, and a like one is pointed out and left alone', async () => {
    const wonted = await openHome();
    await wonted.teach(WEEKLY, YES);
    expect((await wonted.teach(WEEKLY, YES)).skill).toMatchObject({ version: 1 });
    expect(await wonted.teach('Write my weekly report as a poem', YES)).toMatchObject({
      name: 'weekly-report-2',
      overlaps: [{ name: 'weekly-report' }],
    });
    expect((await wonted.show('weekly-report')).text).not.toContain('poem');
  });

  test('does not overlap with a skill that is only due', () => {
    const { json } = newCli({ WONTED_NOW: '2026-04-17T15:00:00Z', TZ: 'UTC' });
    json('teach', WEEKLY, '--yes');
    expect(json('teach', 'Water the plants').overlaps).toEqual([]);
    expect(json('teach', 'Draft my weekly report', '--name', 'other').overlaps).toHaveLength(1);
  });

  test('its name replaces a taught skill once confirmed, but never an edited one', async () => {
    const wonted = await openHome();
    const name = 'weekly-report';
    const { skill } = await wonted.teach(WEEKLY, YES);
    await wonted.teach('Write a poem', { name });
    expect(textOf(skill)).not.toContain('poem');
    await wonted.approve(name);
    expect(textOf(skill)).toContain('poem');

    appendFileSync(join(skill.path, 'SKILL.md'), 'My own line.\n');
    expect((await wonted.teach('Write a song', { name, ...YES })).name).toBe('weekly-report-2');
    expect(textOf(skill)).toContain('My own line.');
  });

  test('stays in its project, unless it is for all or is taught outside any', async () => {
    const wonted = await openHome();
    const cwd = repository();
    const taught = (options) =>
      wonted.teach('When I say "ship it", publish', { ...options, ...YES });
    expect((await taught({ cwd })).project).toBe('shop');
    expect((await wonted.recall('ship it', { cwd })).decision).toBe('use');
    expect((await wonted.recall('ship it', { cwd: scratch() })).matches).toEqual([]);
    expect((await taught({ cwd, global: true })).project).toBeUndefined();
    expect((await taught({ cwd: scratch() })).project).toBeUndefined();
  });

  test('a risky command is pointed out, and live syntax is made harmless', async () => {
    const text = 'Clean up with `sudo rm -r build` and read @notes.md and !`id`';
    const { skill, warnings } = await (await openHome()).teach(text, YES);
    expect(warnings.join()).toContain('runs as the administrator');
    expect(textOf(skill)).not.toMatch(/ @notes| !`/);
  });

  test.each([
    ['Every Friday', {}, 'Say what the skill should do'],
    [`Log in with ghp_${'a1B2c3'.repeat(6)}`, {}, 'holds a secret'],
    ['word '.repeat(5000), {}, 'may have 20000 characters'],
    ['Tidy up', { name: 'Tidy Up' }, 'lower-case words'],
    ['', { from: 'no-such-file.md' }, 'no such file'],
    ['', { last: true }, 'has no work here'],
  ])('bad input %# names its cause', async (text, options, cause) => {
    const wonted = await openHome();
    await expect(wonted.teach(text, { ...options, ...YES })).rejects.toThrow(cause);
    expect(await wonted.list()).toEqual([]);
  });
});

describe('with a model', () => {
  const plan = (run) =>
    JSON.stringify({
      name: 'friday-report',
      requests: ['sum up my week', 'report'],
      parameters: [],
      steps: [
        { id: 'commits', kind: 'run', text: run },
        { id: 'report', kind: 'model', text: 'Write a report of {{commits}}' },
        { id: 'result', kind: 'output', text: '{{report}}' },
      ],
    });

  test('the sentence becomes a procedure, after a fault is sent back', async () => {
    const { env, requests } = await serveModel([plan('git log | head'), plan('git log -20')]);
    const wonted = await openHome({ env });
    const { skill } = await wonted.teach(WEEKLY, { confirm: () => true });
    expect(requests[1].text).toContain('| needs a shell');
    expect(yamlOf(skill)).toMatch(/cron: 0 14 \* \* 5.*run: git log -20.*three bullets/s);
    expect((await wonted.recall('sum up my week')).decision).toBe('suggest');
    expect((await wonted.recall('report a bug')).decision).toBe('none');
  });

  test('its steps wait as a draft after a yes that was given unseen', async () => {
    const wonted = await openHome({ env: (await serveModel([plan('git log')])).env });
    expect(await wonted.teach(WEEKLY, YES)).toMatchObject({
      skill: { state: 'draft' },
      reasons: [expect.stringContaining('a model wrote its steps')],
    });
  });

  test('it names only what the rules cannot, and may find no steps', async () => {
    const none = JSON.stringify({ name: 'other', requests: [], parameters: [], steps: [] });
    const wonted = await openHome({ env: (await serveModel([plan('date'), none])).env });
    expect((await wonted.teach('给花浇水')).name).toBe('friday-report');
    expect(await wonted.teach(WEEKLY)).toMatchObject({
      name: 'weekly-report',
      warnings: [expect.stringContaining('found no steps')],
    });
  });

  test('a model that fails leaves the skill that the rules read', async () => {
    const { env } = await serveModel([plan('git log {{nothing}}')]);
    const { skill, warnings } = await (await openHome({ env })).teach(WEEKLY, YES);
    expect(warnings.join()).toMatch(/without the model.*nothing is called nothing/s);
    expect(yamlOf(skill)).not.toContain('steps');
  });
});

describe('files', () => {
  test('a checklist, as Windows saves it', async () => {
    const from = fileOf(
      'release.md',
      '\ufeff# Cut a release\r\n\r\n- `npm test`\r\n- `npm publish`\r\n',
    );
    const { skill } = await (await openHome()).teach('', { from, ...YES });
    expect(skill.name).toBe('cut-release');
    expect(yamlOf(skill)).toContain('- run: npm test\n  - run: npm publish\n');
  });

  test('a procedure, or the line of its fault', async () => {
    const wonted = await openHome();
    const taught = (rest) =>
      wonted.teach('', { from: fileOf('greet.yaml', `description: Greets.\n${rest}`), ...YES });
    expect(textOf((await taught('steps:\n  - run: echo hello')).skill)).toContain('`echo hello`');
    await expect(taught('steps:\n  - walk: far')).rejects.toThrow(
      /greet\.yaml is not followed: line 3/,
    );
    await expect(taught('triggers:\n  times:\n    - cron: soon')).rejects.toMatchObject({
      code: 'bad-input',
    });
  });

  test('a wonted.yaml is named by its description', async () => {
    const from = fileOf('wonted.yaml', 'description: Greet the team.');
    expect((await (await openHome()).teach('', { from })).name).toBe('greet-team');
  });

  test('an example gives its form and none of its facts', async () => {
    const examples = [fileOf('week.md', weeklyReport(0))];
    const { skill } = await (await openHome()).teach('', { examples, ...YES });
    expect(skill.name).toBe('weekly-report');
    expect(textOf(skill)).toMatch(/## Highlights.*## Next week/s);
    expect(textOf(skill) + yamlOf(skill)).not.toMatch(PLANTED);
  });

  test('an example must have headings, and a Chinese title is asked for in one piece', async () => {
    const wonted = await openHome();
    const taught = (text) => wonted.teach('', { examples: [fileOf('example.md', text)] });
    await expect(taught('Dear all, it went well.')).rejects.toThrow('has no headings');
    const { skill } = await taught('# 产品部周报\n## 本周工作\n- 甲\n## 下周计划\n- 乙');
    expect(skill.description).toMatch(/^写产品周报。/);
  });
});

describe('the work just finished', () => {
  /** A user's home in which Claude Code has just published some prices. */
  function afterWork(cwd, request = 'publish the new prices. They came from ada@example.org') {
    const HOME = scratch();
    const session = new ClaudeTranscript({ cwd, at: '2026-03-02T12:00:00.000Z' });
    session.user(request);
    session.tool('Edit', { file_path: `${cwd}/src/prices.js` });
    for (const command of [
      'ls src && git status',
      'npm test -- --bail',
      'npm test',
      'docker exec shop sh -c "reload 20260302"',
      'git checkout -b spring-prices',
      'git add src/prices.js src/tax.js && git commit -m "Raise prices"',
      'git push origin spring-prices',
      'gh pr create --base main --title "Spring" --reviewer ada',
    ]) {
      session.tool('Bash', { command });
    }
    session.reply('Done.').user('thanks, remember this').reply('I will.');
    const folder = join(HOME, '.claude/projects/shop');
    mkdirSync(folder, { recursive: true });
    session.write(join(folder, 'session.jsonl'));
    return { HOME, USERPROFILE: HOME };
  }

  test('becomes a routine, without the values of that one occasion', async () => {
    const cwd = repository();
    const wonted = await openHome({ env: afterWork(cwd) });
    const { skill, text } = await wonted.teach('', { last: true, cwd, ...YES });
    expect(skill).toMatchObject({ name: 'publish-new-prices', project: 'shop', state: 'active' });
    expect(text.match(/(?<=^\d\. `).*(?=`)/gm)).toEqual([
      'npm test',
      'git checkout -b <branch>',
      'git add <paths>',
      'git commit -m <message>',
      'git push origin <branch>',
      'gh pr create --base main --title <title> --reviewer <reviewer>',
    ]);
    expect(text).not.toContain('ada');
    expect((await wonted.show(skill.name)).sources).toHaveLength(6);
    await expect(wonted.teach('', { last: true, cwd: scratch() })).rejects.toThrow('no work');
  });

  test.each([
    ['hey, why is the total wrong?', 'Open a pull request'],
    ['fix the rounding', 'Open a pull request'],
    ['publish it', 'Open a pull request'],
    ['算了，就这样吧', 'PR'],
  ])('that was asked for by "%s" is named for its steps', async (request, title) => {
    const cwd = repository();
    const wonted = await openHome({ env: afterWork(cwd, request) });
    const { skill } = await wonted.teach('', { last: true, cwd });
    expect(skill).toMatchObject({
      name: 'open-pull-request',
      description: expect.stringContaining(title),
    });
  });

  test('an agent can pass it on, but only the user can put it into use', async () => {
    const cwd = repository();
    const { call, cli } = await connect(newCli(afterWork(cwd)), cwd);
    const { text } = await call('teach_skill', { text: 'Ship the prices', last: true });
    expect(text).toMatch(/^Held\. ship-prices .*git push origin <branch>/s);
    expect((await call('teach_skill', { text: 'Ship', confirm: true })).isError).toBe(true);
    expect(cli.json('review')).toMatchObject([{ skill: { name: 'ship-prices', state: 'draft' } }]);
  });
});

describe('the command line', () => {
  test('without a terminal it waits for nothing, and only --yes confirms', () => {
    const { run, json } = newCli();
    expect(run('teach').status).toBe(2);
    expect(run('teach', WEEKLY).stdout).toContain('wonted review --approve weekly-report');
    expect(json('teach', WEEKLY, '--yes').skill).toMatchObject({
      name: 'weekly-report',
      state: 'active',
    });
  });

  test.skipIf(lacks('script', '-qec', 'true', '/dev/null'))('the guided form', async () => {
    const { atTerminal, json } = newCli();
    const { status, screen } = await atTerminal(
      ['teach'],
      [
        ['What should it do?', 'Check the site\r'],
        ['Which words', 'site check\r'],
        ['When should', 'every Monday at 10\r'],
        ['what style', '\r'],
        ['Step 1', '`npm test`\r'],
        ['Step 2', '\r'],
        ['into use?', '\r'],
      ],
    );
    expect(status).toBe(0);
    expect(screen).toMatch(/1\. `npm test`.*At 10:00, on Monday.*site-check is active/s);
    expect(json('list')).toMatchObject([{ name: 'site-check', state: 'active' }]);
  });
});
