import { spawnSync } from 'node:child_process';
import { beforeAll, describe, expect, test } from 'vitest';
import { EXAMPLES, lacks, newCli } from './support/cli.ts';

const STOREFRONT = '/home/user/code/storefront';
const JIZHANG = '/home/user/code/jizhang';

const { run, json } = newCli();
let summary = '';
let active = [];

beforeAll(() => {
  summary = run('learn', EXAMPLES).stdout;
  active = json('list').filter(({ state }) => state === 'active');
});

test.each([
  ['storefront', 'routine', 'gh pr create --base develop'],
  ['storefront', 'routine', 'pnpm typecheck'],
  ['storefront', 'pitfall', 'docker compose'],
  ['storefront', 'preference', 'as a draft'],
  ['jizhang', 'routine', 'uv version --bump patch'],
  ['jizhang', 'routine', 'uv run pytest'],
  ['jizhang', 'pitfall', 'uv run alembic'],
  ['jizhang', 'preference', '注释都用中文'],
])('learns in %s the %s with "%s"', (project, kind, words) => {
  const skills = active.filter((skill) => skill.project === project && skill.kind === kind);
  expect(skills.map(({ name }) => run('show', name).stdout).join('\n')).toContain(words);
});

test('the summary gives projects, quotes, savings and what was nearly learned', () => {
  expect(summary).toContain('Found 2 projects');
  expect(summary).toContain('You said “Never open a pull request as a draft');
  expect(summary).toMatch(/would have saved \d+ failed call/);
  expect(summary).toMatch(/Nearly learned\n.*deploy[^\n]*\n +Needs 2 more episodes/s);
});

test('a second run changes nothing', () => {
  expect(run('learn', EXAMPLES).stdout).toMatch(/^Nothing new in \d+ files\. No skill was/);
});

test('a routine is recalled with its plan, in its own project only', () => {
  expect(run('recall', 'open a PR', '--cwd', STOREFRONT).stdout).toMatch(/Plan\n.*gh pr create/s);
  expect(run('recall', '发个新版本', '--cwd', JIZHANG).stdout).toMatch(/Plan\n.*uv build/s);
  expect(json('recall', 'open a PR', '--cwd', JIZHANG).decision).toBe('none');
});

test('without a terminal, review lists and does not wait', () => {
  const other = newCli();
  const [{ skill }] = other.json('learn', EXAMPLES).pending;
  expect(other.run('review').stdout).toContain(skill.name);
  expect(other.json('review', '--approve', skill.name).state).toBe('active');
});

describe.skipIf(lacks('agentskills', '--version'))('the reference validator (skills-ref)', () => {
  test('accepts every skill that was learned', () => {
    expect(active).not.toEqual([]);
    for (const { path } of active) {
      const result = spawnSync('agentskills', ['validate', path], { encoding: 'utf8' });
      expect(result).toMatchObject({ status: 0, stderr: '' });
    }
  });
});
