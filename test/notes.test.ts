import { expect, test } from 'vitest';
import { newCli, skillTree } from './support/cli.ts';
import { newHooks } from './support/hooks.ts';
import { writeFiles } from './support/library.ts';
import { scratch } from './support/scratch.ts';

const ASK = 'brew some oolong';
const repository = (name) => `${writeFiles(scratch(), { [`${name}/.git/config`]: '' })}/${name}`;

function withGlobalSkill() {
  const { json, claude, env } = newHooks();
  json('add', skillTree({ brew: 'Brews green tea.' }));
  json('feedback', 'brew', 'accept', '--request', ASK);
  return {
    json,
    noteIn: (cwd, ...args) => newCli(env, cwd).run('note', 'brew', ...args),
    givenIn: (cwd) => claude('UserPromptSubmit', { prompt: ASK, cwd, session_id: cwd.slice(-4) }),
  };
}

test('a note on a global skill stays in its project, unless it is for everywhere', () => {
  const { noteIn, givenIn } = withGlobalSkill();
  const [shop, blog] = ['shop', 'blog'].map(repository);
  expect(noteIn(shop, 'Zorvex takes milk.').stdout).toContain('only in shop');
  expect(noteIn(shop, 'Warm the pot.', '--everywhere').stdout).toContain('in every project');
  expect(noteIn(scratch(), 'Rinse the cups.').stdout).toContain('in every project');

  const notesIn = (cwd) =>
    givenIn(cwd)
      .match(/Zorvex|Warm|Rinse/g)
      .sort();
  expect(notesIn(shop)).toEqual(['Rinse', 'Warm', 'Zorvex']);
  expect(notesIn(blog)).toEqual(['Rinse', 'Warm']);
});

test('an excluded project keeps no note', () => {
  const { json, noteIn } = withGlobalSkill();
  json('config', 'exclude', 'shop');
  expect(noteIn(repository('shop'), 'Zorvex takes milk.')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('shop is excluded'),
  });
  expect(json('show', 'brew').notes).toEqual([]);
});
