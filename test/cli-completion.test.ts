import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { CLI, lacks, newCli, skillTree } from './support/cli.ts';
import { scratch } from './support/scratch.ts';

const { run, json, env } = newCli();
const SKILLS = ['ship', 'tidy-desk'];

beforeAll(() =>
  json('add', skillTree({ ship: 'Ships a release.', 'tidy-desk': 'Tidies a desk.' })),
);

test.each([
  ['te', ['teach', 'test', 'team']],
  ['help rec', ['recall']],
  ['team s', ['sync', 'share', 'status']],
  ['--home elsewhere --json lea', ['learn']],
  ['show --', ['--graph', '--sources', '--help', '--version', '--json', '--yes', '--home']],
  ['show ', SKILLS],
  ['show --sources t', ['tidy-desk']],
  ['run ', SKILLS],
  ['stats ', SKILLS],
  ['team share ', SKILLS],
  ['review --approve ', SKILLS],
  ['review --dismiss = s', ['ship']],
  ['recall --explain ', SKILLS],
  ['feedback ship ', ['accept', 'reject', 'correct']],
  ['install --host c', ['claude-code', 'codex', 'cursor']],
  ['token create --role m', ['member', 'maintainer']],
  ['config excl', ['exclude']],
  ['token create ', []],
  ['show ship ', []],
  ['learn ', []],
  ['nonsense ', []],
])('"%s" goes on with %j', (line, expected) => {
  const { stdout, stderr } = run('complete', '--', ...line.split(' '));
  expect(stderr).toBe('');
  expect((stdout.match(/^\S+/gm) ?? []).sort()).toEqual(expected.toSorted());
});

test('skills are those of the home that was typed', () => {
  const home = scratch();
  json('add', skillTree({ sweep: 'Sweeps a floor.' }), '--home', home);
  for (const typed of [['--home', home], ['--home', '=', home], [`--home=${home}`]]) {
    expect(run('complete', '--', ...typed, 'show', 's').stdout).toBe('sweep\tactive guide\n');
  }
});

describe.each([
  ['bash', 'bash --norc'],
  ['zsh', 'zsh -f'],
  ['fish', 'fish --no-config'],
])('in %s', (shell, start) => {
  const isMissing = lacks(shell, '--version') || lacks('script', '--version');

  test.skipIf(isMissing)('Tab completes a command, a skill, an option and a file', async () => {
    const cwd = scratch();
    symlinkSync(CLI, join(cwd, 'wonted'));
    writeFileSync(join(cwd, 'setup'), run('completion', shell).stdout);
    const tree = skillTree({ brew: 'Brews tea.' });
    const terminal = spawn('script', ['-qc', start, '/dev/null'], {
      cwd,
      env: { ...env, PATH: cwd + delimiter + env.PATH, fish_features: 'no-query-term' },
    });
    onTestFinished(() => terminal.kill());
    let screen = '';
    terminal.stdout.on('data', (text) => {
      screen += stripVTControlCharacters(String(text));
    });

    for (const [keys, answer] of [
      ['source ./setup; wonted list', 'Tidies a desk.'],
      ['wonted sho\ttidy-\t--js\t', '"name": "tidy-desk"'],
      [`wonted add ${tree}/br\t --json`, 'Brews tea.'],
    ]) {
      terminal.stdin.write(`${keys}\n`);
      await vi.waitFor(() => expect(screen).toContain(answer), { timeout: 20_000 });
    }
    terminal.stdin.write('exit\n');
    await once(terminal, 'close');
  });
});
