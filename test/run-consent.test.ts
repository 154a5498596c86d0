import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { harmOf } from '../src/run/consent/harm.ts';
import { withoutLearnedRecipients } from '../src/run/consent/recipients.ts';
import { parseProcedure } from '../src/skill/procedure-file.ts';
import { EXAMPLES, lacks, newCli } from './support/cli.ts';
import { writeFiles } from './support/library.ts';
import { homeWith, procedures, repository, standIn } from './support/runs.ts';
import { scratch } from './support/scratch.ts';

const granting = { confirmation: () => 'always' };

test('each version is approved once, also that of a skill which it uses', async () => {
  const { wonted, run, rewrite, cwd } = await homeWith({
    outer: 'steps: [skill: inner]',
    inner: 'steps: [run: echo a]',
  });
  const unasked = async () => (await wonted.run('outer', { cwd })).status;
  expect(await unasked()).toBe('stopped');
  await run('outer');
  expect(await unasked()).toBe('done');
  rewrite('inner', 'steps: [run: echo b]');
  expect(await unasked()).toBe('stopped');
});

test.each([
  'rm -r build',
  'sudo ls',
  './ls',
  'A=1 ls',
  'npm test',
  'date -s now',
  'git reset --hard',
  'git commit --amen',
  'git diff --outp=file',
  'git -c core.pager=x log',
  'git branch -D old',
  'git checkout -b a -f',
  'git checkout -b a old',
  'git switch -c a old',
  'git add -f .env',
  'git add -p',
  'git commit -e -m a',
  'git log --help',
  'gh pr comment 1',
  'gh pr view --web',
  'gh pr list -R example.com/a/b --search c',
  'gh issue view https://example.com/a/b/issues/1',
])('%s is not known to be harmless', (line) => {
  expect(harmOf(line.split(' '))).toBe('unknown');
});

test.each([
  ['git commit -am a', 'local'],
  ['git add -A -- a', 'local'],
  ['git switch -c a', 'local'],
  ['gh run list --repo a/b --workflow ci', 'none'],
])('%s needs no confirmation', (line, harm) => {
  expect(harmOf(line.split(' '))).toBe(harm);
});

test('a learned recipient is asked for once, also inside a shared routine', () => {
  const { procedure } = parseProcedure('steps: [{skill: tell, means: [run: mail -s Done team]}]');
  expect(withoutLearnedRecipients(procedure)).toMatchObject({
    parameters: [{ name: 'to' }],
    steps: [
      { args: { to: { slot: 'to' } }, steps: [{ words: ['mail', '-s', 'Done', { slot: 'to' }] }] },
    ],
  });
});

describe('a grant', () => {
  const mail = (step) => `parameters: {who: {}, text: {default: hi}}\nsteps:\n${step}`;
  const SEND = '  - {id: send, tool: mail, with: {to: ["{{who}}"], body: "{{text}}"}}';

  function homeWithLine(line) {
    const PATH = [standIn('notify', '').folder, standIn('mail', '').folder].join(delimiter);
    const text = `parameters: {x: {}}\nsteps:\n  - run: ${line}`;
    return homeWith({ job: text }, { env: { PATH } });
  }

  test('outlasts other changes, but none of its step, recipient or folder', async () => {
    const { wonted, run, rewrite } = await homeWith({ job: mail(SEND), twin: mail(SEND) });
    const sent = [];
    const base = { tools: { mail: { call: (args) => sent.push(args) } }, values: { who: 'a' } };
    const status = async (more, name = 'job') => (await run(name, { ...base, ...more })).status;
    expect(await status({ ask: { confirmation: () => true } })).toBe('stopped');
    expect(await status({ ask: { confirmation: () => 'once' } })).toBe('done');
    expect(await status()).toBe('stopped');
    expect(sent).toEqual([{ to: ['a'], body: 'hi' }]);

    await status({ ask: granting });
    rewrite('job', mail(`  - run: echo first\n${SEND}`));
    expect(await status({ values: { who: 'a', text: 'other' } })).toBe('done');
    expect(await status({ values: { who: 'b' } })).toBe('stopped');
    expect(await status({ values: { who: 'a', text: 'b@example.com' } })).toBe('stopped');
    expect(await status({ cwd: scratch() })).toBe('stopped');
    expect(await status({}, 'twin')).toBe('stopped');
    rewrite('job', mail(SEND.replace('body', 'html')));
    expect(await status()).toBe('stopped');

    await status({ ask: granting });
    await wonted.revoke('job');
    expect(await status()).toBe('stopped');
  });

  test.each([
    ['notify {{x}}', 'Sales <a@example.com>', 'Sales <b@example.com>'],
    ['notify {{x}}', '+15550100', '+15550101'],
    ['notify {{x}}', 'ann', 'bo'],
    ['notify -u{{x}}', '小王', '小李'],
    ['mail -s Hi {{x}}', 'team', 'all'],
    ['A=1 {{x}} a', 'notify', 'mail'],
  ])('of %s for %s does not hold for %s', async (line, granted, other) => {
    const { run } = await homeWithLine(line);
    await run('job', { values: { x: granted }, grant: ['step-1'] });
    expect((await run('job', { values: { x: granted } })).status).toBe('done');
    expect((await run('job', { values: { x: other } })).status).toBe('stopped');
  });

  test.each([
    ['notify {{x}}', 'All is well.', 'It is late.'],
    ['notify {{x}}', 'src/a.ts', 'src/b.ts'],
    ['mail -s {{x}} team', 'Monday', 'Tuesday'],
  ])('of %s for %s holds for %s', async (line, granted, other) => {
    const { run } = await homeWithLine(line);
    await run('job', { values: { x: granted }, grant: ['step-1'] });
    expect((await run('job', { values: { x: other } })).status).toBe('done');
  });

  test('can be given for later, without taking the step', async () => {
    const send = SEND.replace('{{text}}', '{{output}}');
    const { run } = await homeWith({ job: mail(`  - output: News\n${send}`) });
    const sent = [];
    const tools = { mail: { call: (args) => sent.push(args) } };
    const values = { who: 'a@example.com' };
    const later = { tools, grant: ['send'], later: true };
    await expect(run('job', later)).rejects.toThrow('its target depends on who');
    await expect(run('job', { ...later, grant: ['snd'] })).rejects.toThrow('There is no step snd');

    expect(await run('job', { ...later, values })).toMatchObject({ granted: [{ id: 'send' }] });
    expect(sent).toEqual([]);
    await run('job', { tools, values });
    expect(sent).toEqual([{ to: [values.who], body: 'News' }]);
  });

  test("is lost when the skill's script changes", async () => {
    const { wonted, run } = await homeWith({ job: 'steps: [run: "sh {{skill}}/scripts/a.sh"]' });
    const { path } = await wonted.show('job');
    writeFiles(path, { 'scripts/a.sh': 'echo one' });
    await run('job', { ask: granting });
    expect((await run('job')).output).toBe('one');
    writeFiles(path, { 'scripts/a.sh': 'echo other' });
    expect((await run('job')).status).toBe('stopped');
  });
});

describe.skipIf(lacks('git', '--version'))('a push', () => {
  async function targetOf(line, { cwd }) {
    const { run } = await homeWith({ job: `steps:\n  - run: ${line}` });
    const confirmation = vi.fn(() => 'no');
    await run('job', { cwd, ask: { confirmation } });
    return confirmation.mock.lastCall[0].destinations;
  }

  test('shows where it really goes, and has gone nowhere by then', async () => {
    const repo = repository();
    repo.git('config', 'push.default', 'upstream');
    repo.git('checkout', '-q', '-b', 'feature', '--track', 'origin/main');
    repo.git('commit', '--allow-empty', '-m', 'Unfinished');
    expect(await targetOf('git push -q', repo)).toEqual([`main at ${repo.remote}`]);
    expect(await targetOf('git push origin :main', repo)).toEqual([
      `main at ${repo.remote}, which it deletes`,
    ]);
    for (const line of [
      'git push --no-dry-run',
      'env git push',
      `git push ${repo.remote} HEAD:main`,
    ]) {
      expect(await targetOf(line, repo)).toEqual([expect.stringContaining('cannot tell')]);
    }
    expect(repo.pushed()).toBe('Start');
  });

  test('to an unknown place is never granted, and no report says so', async () => {
    const { cwd } = repository();
    const { run } = await homeWith({ job: 'steps: [run: env git push]' });
    const grant = ['step-1'];
    await expect(run('job', { cwd, grant, later: true })).rejects.toThrow('cannot tell');
    expect(await run('job', { cwd, grant })).toMatchObject({ status: 'done', granted: [] });
    expect((await run('job', { cwd })).status).toBe('stopped');
  });

  test('that was granted for one branch is not for another', async () => {
    const { cwd, git } = repository();
    const { run } = await homeWith({ job: 'steps: [run: git push origin HEAD]' });
    git('checkout', '-q', '-b', 'feature');
    await run('job', { cwd, grant: ['step-1'], later: true });
    expect(git('ls-remote', 'origin', 'feature')).toBe('');
    expect((await run('job', { cwd })).status).toBe('done');
    git('checkout', '-q', 'main');
    expect((await run('job', { cwd })).reason).toMatch(/git push origin HEAD, to main at /);
  });
});

describe('the command line', () => {
  function withCleaner() {
    const cli = newCli();
    const file = join(writeFiles(scratch(), { old: '' }), 'old');
    const text =
      'triggers: {keywords: [sweep]}\nparameters: {path: {}}\nsteps: [{id: drop, run: "rm {{path}}"}]';
    cli.json('add', procedures({ clean: text, spring: 'steps: [skill: clean, skill: dust]' }));
    return { ...cli, file, set: ['--set', `path=${file}`] };
  }

  test('--dry-run shows, --yes approves, and only --grant lets it delete', () => {
    const { run, file, set } = withCleaner();
    expect(run('run', 'clean', '--dry-run').stdout).toContain(
      'rm <path>  [drop: needs your confirmation',
    );
    expect(run('run', 'clean', ...set)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--yes'),
    });
    const { status, stderr } = run('run', 'please sweep', '--yes', ...set);
    expect([status, existsSync(file)]).toEqual([1, true]);
    expect(stderr).toMatch(
      /Chose clean: .*drop was not confirmed: rm \/.*Nothing was done.*--grant drop/s,
    );
    expect(run('run', 'clean', '--grant', 'drop', ...set).status).toBe(0);
    expect(existsSync(file)).toBe(false);
  });

  test('--yes does not run a skill that recall only suggests', () => {
    const { run, json } = newCli();
    json('add', join(EXAMPLES, 'skills'));
    const request = 'list the subjects of recent commits';
    expect(json('recall', request).decision).toBe('suggest');
    expect(run('run', request, '--yes').stderr).toContain('recent-commits waits: it may not be');
  });

  test('show --graph prints who uses what', () => {
    expect(withCleaner().run('show', '--graph').stdout).toBe(
      'spring\n├─ clean\n└─ dust (not active)\n',
    );
  });

  test.skipIf(lacks('script', '--version'))('asks a person at a terminal', async () => {
    const { atTerminal, file } = withCleaner();
    const answers = [
      ['Run clean?', '\r'],
      ['path (string)', `${file}\r`],
      ['Go ahead?', '\u001b[B\r'],
    ];
    const { status, screen } = await atTerminal(['run', 'please sweep'], answers);
    expect(screen.match(/Chose clean/g)).toHaveLength(1);
    expect(screen).toMatch(new RegExp(`is about to run\\s+rm ${file}`));
    expect([status, existsSync(file)]).toEqual([0, false]);
  });
});
