import { describe, expect, test } from 'vitest';
import { History, namesOf, topic } from './support/habits.ts';
import { writeFiles } from './support/library.ts';
import { scratch } from './support/scratch.ts';

function saying(...messages) {
  return new History().days(messages.length, (session, n) => session.user(messages[n]));
}

const quotesOf = async (history) => {
  const skills = await history.active('preference');
  const details = await Promise.all(skills.map(({ name }) => history.wonted.show(name)));
  return details.map(({ evidence }) => evidence.quote);
};

describe('a standing wish', () => {
  test.each([
    ['Fix the header. Never force push to main!', 'Never force push to main'],
    ['from now on, use pnpm', 'from now on, use pnpm'],
    ['ok and always run the linter before you commit', 'always run the linter before you commit'],
    ['以后提交信息都用英文', '以后提交信息都用英文'],
    ['以後不要直接推送到 main', '以後不要直接推送到 main'],
  ])('is heard in "%s"', async (message, quote) => {
    expect(await quotesOf(saying(message))).toEqual([quote]);
  });

  test.each([
    'never mind, carry on',
    'the spinner never stops on slow networks',
    'always show the total in the header',
    'should we always use pnpm?',
    'the guide says:\nNever commit on Fridays',
    'what does this mean\n> Always use the staging cluster',
    'always use password=hunter2secret for the test account',
    '登录以后页面就白屏了',
    '每次打开都会崩溃',
  ])('is not heard in "%s"', async (message) => {
    expect(await saying(message).learn()).toEqual([]);
  });

  test.each([
    ['never open draft PRs', 'from now on, open draft PRs'],
    ['always use tabs for indentation', 'always use spaces for indentation'],
    ['always use npm', 'from now on, use pnpm instead of npm'],
    ['以后注释都用中文', '以后注释不要用中文'],
  ])('"%s" is replaced by "%s"', async (earlier, later) => {
    const history = saying(earlier);
    await history.learn();
    history.days(1, (session) => session.user(later));
    expect(await quotesOf(history)).toEqual([later]);
  });

  test('stands beside one on another matter', async () => {
    expect(await quotesOf(saying('never open draft PRs', 'never squash PRs'))).toHaveLength(2);
  });

  test("is left out when the project's instructions give it already", async () => {
    const cwd = writeFiles(scratch(), { 'AGENTS.md': '- Do not force push to main.\n' });
    const history = new History().days(1, (it) => it.user('never force push to main'), { cwd });
    expect(await history.learn()).toEqual([]);
  });

  test('leads the routine that it bears on', async () => {
    const history = saying('never open draft PRs').chatter();
    history.days(5, (session) => session.user('make a pr').bash('gh pr create --fill'));
    const [routine] = await history.active('routine');
    expect(routine.text).toMatch(/never open draft PRs.*gh pr create/s);
  });
});

describe('a wish that keeps coming back', () => {
  test('is learned across unrelated tasks, in any wording', async () => {
    const history = saying(
      `${topic(0)}, and use snapshot tests`,
      'why are we not using snapshot tests for the footer?',
      `${topic(3)}. Snapshot tests again, please`,
      `${topic(5)}, use snapshot tests where you can`,
    );
    expect(namesOf(await history.active())).toEqual(['use-snapshot-tests']);
  });

  test('is not the subject that the person is working on', async () => {
    const history = saying(
      'the order list is slow',
      'sort the order list by date',
      'export the order list',
    );
    expect(await history.learn()).toEqual([]);
  });
});
