import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EXAMPLES, newCli } from './support/cli.ts';
import { scratch } from './support/scratch.ts';

// Where a newcomer's command cannot do what they expect, it says what will.

function withExamples() {
  const cli = newCli({}, scratch());
  cli.json('learn', EXAMPLES);
  return cli;
}

test('learn names the folders of Gemini CLI and Cursor, though they have no project yet', () => {
  const { stdout } = newCli().run('learn');
  expect(stdout).toContain(join('.gemini', 'tmp', '*', 'chats'));
  expect(stdout).toContain(join('.cursor', 'projects', '*', 'agent-transcripts'));
});

test("outside a skill's project, recall and run say how to reach it", () => {
  const { run } = withExamples();
  const folder = '/home/user/code/storefront';
  expect(run('recall', 'open a PR').stdout).toContain('--cwd FOLDER');
  expect(run('recall', 'open a PR', '--cwd', folder).stdout).not.toContain('--cwd');
  expect(run('run', 'open-pull-request', '--dry-run').stderr).toContain(`Run it in ${folder}.`);
});

test('run says how to put a skill into use', () => {
  const { run } = withExamples();
  expect(run('run', 'deploy-pages').stderr).toContain('`wonted review --approve deploy-pages`');
  run('archive', 'open-pull-request');
  expect(run('run', 'open-pull-request').stderr).toContain('`wonted restore open-pull-request`');
});

test('pin says which way it went', () => {
  const { run } = withExamples();
  expect(run('pin', 'open-pull-request').stdout).toBe('Pinned. open-pull-request is active.\n');
  expect(run('pin', 'open-pull-request', '--off').stdout).toMatch(/^Unpinned\./);
});

test('teach --last says so where no work was done', () => {
  expect(withExamples().run('teach', '--last').stderr).toContain('has no work here');
});

test('a short example gives an upper length, and no range from zero', () => {
  const example = join(scratch(), 'status.md');
  writeFileSync(example, '# Status\n\n## Done\n\n- Search\n\n## Next\n\n- Export\n');
  const { stdout } = newCli().run('teach', 'write the status report', '--example', example);
  expect(stdout).toContain('Keep it within 10 words.');
});
