import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CLI, EXAMPLES, lacks, newCli } from './support/cli.ts';
import { holdsText, openHome, writeFiles } from './support/library.ts';
import { serveModel } from './support/model-server.ts';
import { APPROVING, fakeMail, homeWith, procedures, repository, standIn } from './support/runs.ts';
import { scratch } from './support/scratch.ts';

const withGit = test.skipIf(lacks('git', '--version'));

const statuses = ({ steps }) => steps.map(({ id, status }) => `${id} ${status}`);

async function examples(variables) {
  const env = { ...process.env, ...variables, WONTED_NOW: '2026-03-13T12:00Z' };
  const wonted = await openHome({ env });
  await wonted.add([join(EXAMPLES, 'skills')]);
  return wonted;
}

describe('the meeting minutes', () => {
  const answer = (...actions) =>
    JSON.stringify({ title: 'Launch', decisions: ['Ship in May'], actions });
  const good = { task: 'Book the hall', owner: 'Events', due: '2026-03-20' };

  async function minutes(...replies) {
    const { env, requests } = await serveModel(replies);
    const cwd = writeFiles(scratch(), { 'notes.txt': '\ufeffwe ship in may\r\n' });
    const options = { cwd, values: { notes: 'notes.txt' }, ask: APPROVING };
    return {
      report: await (await examples(env)).run('write the meeting minutes', options),
      requests,
    };
  }

  test('are written once more, with the checks that failed', async () => {
    const { report, requests } = await minutes(
      answer({ ...good, due: '2026-02-30' }),
      answer(good),
    );
    expect(report).toMatchObject({ status: 'done', skill: { name: 'meeting-minutes' } });
    expect(report.output).toBe(
      '# Launch, 2026-03-13\n\n## Decisions\n- Ship in May\n\n## Action items\n- [ ] Book the hall (Events, by 2026-03-20)',
    );
    expect(requests[0].text).toMatch(/plain and short.*we ship in may/);
    expect(requests[1].text).toMatch(/2026-02-30.*so that they hold:\\n- Dates are written/);
  });

  test('say so when nothing is to be done', async () => {
    const { report, requests } = await minutes(answer());
    expect([report.output.split('\n').at(-1), requests.length]).toEqual(['None.', 1]);
  });

  test('fail after the one retry', async () => {
    const { report, requests } = await minutes(answer({ ...good, owner: '' }));
    expect(report).toMatchObject({
      status: 'failed',
      reason: 'a check failed: Every action item has an owner',
    });
    expect(requests).toHaveLength(2);
  });

  test('say how to set a model', async () => {
    const run = (await examples()).run('meeting-minutes', { ask: APPROVING });
    await expect(run).rejects.toThrow(/wonted config model/);
  });
});

withGit(
  'the weekly report is built from smaller skills, and checked before it is sent',
  async () => {
    const { cwd, git } = repository();
    const mail = fakeMail();
    const wonted = await examples({ PATH: mail.PATH });
    const options = {
      cwd,
      values: { to: 'team@example.com' },
      ask: { ...APPROVING, confirmation: () => 'once' },
    };
    expect((await wonted.run('weekly-report', options)).status).toBe('failed');
    expect(mail.log()).toBe('');

    git('commit', '--allow-empty', '-m', 'feat: gift cards');
    const { output } = await wonted.run('weekly-report', options);
    expect(output).toBe(
      '# Week ending 2026-03-13\n\n## Shipped\n- gift cards\n\n## Fixed\nNothing this time.',
    );
    expect(mail.log()).toBe(`TO team@example.com\n${output}\n`);
  },
);

describe('a value', () => {
  test('arrives as one argument, whatever it holds', async () => {
    const { run, cwd } = await homeWith({
      say: 'parameters: {text: {}}\nsteps: [run: "printf [%s] {{text}}"]',
    });
    const piece = fc.constantFrom(
      '$(touch hit)',
      '`touch hit`',
      '; ',
      '"',
      "'",
      '\\',
      '*',
      '\n',
      '{{today}}',
      '~/',
      '周',
    );
    const property = fc.asyncProperty(fc.array(piece), async (pieces) => {
      const text = pieces.join('');
      expect((await run('say', { values: { text } })).output).toBe(`[${text}]`);
    });
    await fc.assert(property, { seed: 7, numRuns: 30 });
    expect(existsSync(join(cwd, 'hit'))).toBe(false);
  });

  test.each([
    ['echo {{x}}', 'failed'],
    ['echo {{x}}.txt', 'failed'],
    ['echo -- {{x}}', 'done'],
    ['echo --name={{x}}', 'done'],
  ])('that starts with a dash, in %s, has %s', async (line, status) => {
    const { run } = await homeWith({
      say: `parameters: {x: {type: list}}\nsteps:\n  - run: ${line}`,
    });
    expect((await run('say', { values: { x: '--force' } })).status).toBe(status);
  });

  test('reaches a remote shell only as a plain word', async () => {
    const ssh = standIn('ssh', 'echo "$*" >> "$0.log"');
    const { run } = await homeWith(
      { job: 'parameters: {x: {}}\nsteps: [run: "ssh box ls {{x}}"]' },
      { env: { PATH: ssh.folder } },
    );
    await run('job', { values: { x: 'logs/周' }, grant: ['step-1'] });
    expect((await run('job', { values: { x: 'a; b' } })).reason).toContain('one plain word');
    expect(ssh.log()).toBe('box ls logs/周\n');
  });

  test('may follow ~/, which a folder may start with too', async () => {
    const HOME = writeFiles(scratch(), { 'notes/a.txt': 'A' });
    const { run } = await homeWith(
      {
        job: 'parameters: {x: {}}\nsteps: [{run: "cat a.txt ~/notes/{{x}}", folder: ~/notes}]',
      },
      { env: { PATH: process.env.PATH, HOME } },
    );
    expect((await run('job', { values: { x: 'a.txt' } })).output).toBe('AA');
  });

  test('is typed, asked for when it is missing, and never guessed', async () => {
    const { run } = await homeWith({
      twice:
        'parameters: {n: {type: number}}\nsteps: [{each: "[n * 2.0]", do: [output: "{{item}}"]}]',
    });
    expect((await run('twice', { ask: { value: () => '21' } })).output).toBe('42');
    expect((await run('twice', { values: { n: '08' } })).output).toBe('16');
    await expect(run('twice', { values: { n: '' } })).rejects.toThrow('n must be a number');
    await expect(run('twice')).rejects.toThrow('twice needs a value for n.');
    await expect(run('twice', { values: { n: 'many' } })).rejects.toThrow('n must be a number');
    await expect(run('twice', { values: { m: 1 } })).rejects.toThrow('no parameter m. It has n');
  });

  test('may come from the profile, but not a recipient that was learned', async () => {
    const { run, wonted } = await homeWith({
      note: 'parameters: {to: {default: "{{profile.report.to}}"}}\nsteps: [output: "{{profile.tone}} {{to}}"]',
    });
    const db = new Database(join(wonted.home, 'wonted.db'));
    const fact = db.prepare("replace into profile values ('local', '', ?, ?, '', ?, '')");
    fact.run('tone', 'dry', '["e1"]');
    fact.run('report.to', 'seen', '["e1"]');
    await expect(run('note')).rejects.toThrow('needs a value for to');
    fact.run('report.to', 'stated', '[]');
    db.close();
    expect((await run('note')).output).toBe('dry stated');
  });
});

test('a failed step stops the run, which is kept as an episode without its secrets', async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const { run, wonted } = await homeWith({
    job: 'parameters: {key: {}}\nsteps: [run: "echo {{key}}", run: cat nothing, run: echo late]',
  });
  const report = await run('job', { values: { key: token } });
  expect(report).toMatchObject({
    status: 'failed',
    reason: 'step-2 failed: it ended with exit code 1',
  });
  expect(statuses(report)).toEqual(['step-1 done', 'step-2 failed']);
  expect(report.steps[1].output).toContain('nothing');
  expect(holdsText(wonted.home, '"guidedBy":["job"]')).toBe(true);
  expect(holdsText(wonted.home, token)).toBe(false);
});

test('optional steps are left out, and an edit waits for a person', async () => {
  const { run } = await homeWith({
    job: 'parameters: {x: {}}\nsteps: [{run: "echo {{x}}", optional: true}, edit: NEWS.md, run: echo end]',
  });
  expect(statuses(await run('job'))).toEqual(['step-1 skipped', 'step-2 stopped']);
  const chosen = await run('job', { include: ['step-1'], skip: ['step-2'], values: { x: 'a' } });
  expect(statuses(chosen)).toEqual(['step-1 done', 'step-2 skipped', 'step-3 done']);
  expect((await run('job', { ask: { handover: () => true } })).output).toBe('end');
  await expect(run('job', { skip: ['step2'] })).rejects.toThrow('There is no step step2');
});

test('a retry never repeats a step that changed something', async () => {
  const { env, requests } = await serveModel(['bad']);
  const { run } = await homeWith(
    {
      job: 'steps: [{id: a, model: Write}, tool: post, output: "{{a}}"]\nchecks: [{says: ok, holds: a == "ok"}]',
    },
    { env },
  );
  let posts = 0;
  const report = await run('job', {
    tools: { post: { call: () => posts++ } },
    ask: { confirmation: () => 'once' },
  });
  expect([report.status, posts, requests.length]).toEqual(['failed', 1, 1]);
});

test('a tool step calls a server from the setting', async () => {
  const { run, wonted } = await homeWith({
    job: 'steps: [{tool: mcp__own__read_skill, with: {name: weekly-report}}]',
  });
  await expect(run('job')).rejects.toThrow('wonted config mcp-servers');
  const other = await examples();
  const own = { command: process.execPath, args: [CLI, 'mcp'], env: { WONTED_HOME: other.home } };
  const folder = writeFiles(scratch(), { 'mcp.json': JSON.stringify({ mcpServers: { own } }) });
  await wonted.config.set('mcp-servers', join(folder, 'mcp.json'));
  expect((await run('job')).status).toBe('stopped');
  expect((await run('job', { ask: { confirmation: () => 'once' } })).output).toContain(
    'Week ending',
  );
});

test('a run that stops keeps the draft of a skill that it uses', async () => {
  const { run } = await homeWith({
    job: 'steps: [skill: post]',
    post: 'steps: [output: News, {run: lp, input: "{{output}}"}]',
  });
  expect(await run('job')).toMatchObject({ status: 'stopped', output: 'News' });
});

test('a wrong argument to a skill shows before the first step', async () => {
  const { run } = await homeWith({
    job: 'steps: [run: echo a, {skill: part, with: {nam: a}}]',
    part: 'parameters: {name: {}}\nsteps: [output: "{{name}}"]',
  });
  await expect(run('job')).rejects.toThrow('part has no parameter nam. It has name');
});

withGit('a command that wants an editor fails at once', async () => {
  const { cwd, git } = repository();
  git('config', 'core.editor', 'echo edited >');
  const { run } = await homeWith({ job: 'steps: [run: git commit --allow-empty]' });
  expect((await run('job', { cwd })).steps[0].output).toContain('-m');
  expect(git('log', '-1', '--format=%s')).toBe('Start');
});

test('a run that cannot be recorded still says what it did', async () => {
  const { run, wonted } = await homeWith({ job: 'steps: [run: echo sent]' });
  const db = new Database(join(wonted.home, 'wonted.db'));
  db.exec("create trigger no_room before insert on episodes begin select raise(fail, 'full'); end");
  db.close();
  expect(await run('job')).toMatchObject({ output: 'sent', problems: [{ cause: 'full' }] });
});

test('Ctrl-C ends a run with what was done, and leaves no files', () => {
  const TMPDIR = scratch();
  const { run, json } = newCli({ TMPDIR });
  const wait = `{id: wait, run: [sh, -c, 'kill -INT $PPID; exec sleep 60']}`;
  json('add', procedures({ job: `steps: [run: "ls {{skill}}", ${wait}]` }));
  const { stderr } = run('run', 'job', '--yes', '--grant', 'wait');
  expect(stderr).toContain('wait failed: it was interrupted\nDone before that: step-1.');
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith('wonted'))).toEqual([]);
});

test('a sum of a value and a whole number says how to write it', async () => {
  const { run } = await homeWith({
    job: 'parameters: {n: {default: 2}}\nsteps: [{if: n + 1 > 2, then: []}]',
  });
  expect((await run('job')).reason).toContain('Write 1.0 for 1');
});

test('a skill that is missing stops a run before its first step', async () => {
  const { run } = await homeWith({ job: 'steps: [run: echo a, skill: absent]' });
  await expect(run('job')).rejects.toThrow('No skill is named "absent"');
});
