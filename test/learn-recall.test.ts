import { expect, test } from 'vitest';
import { edit, History, PROJECT, topic } from './support/habits.ts';

// Nobody in this history ever asked for the checks, and the other two were asked for in one way.
function work(session, n) {
  edit(session.user(topic(n)), `app/part${n}.rb`)
    .bash('rspec')
    .bash('rubocop');
  session.user('commit').bash(`git commit -am "Change ${n}"`);
  session.user('pr please').bash('git push').bash('gh pr create --fill');
}

test.each([
  ['run the test suite', 'test-and-lint'],
  ['跑一下测试', 'test-and-lint'],
  ['raise a merge request for it', 'open-pull-request'],
  ['帮我创建一个 PR', 'open-pull-request'],
  ["fix the typo, don't push, just commit", 'commit-changes'],
  ["don't forget to commit", 'commit-changes'],
  ["don't commit yet", undefined],
  ['add a test for the cart', undefined],
  ['the tests are not passing', undefined],
  ['what does the last commit change?', undefined],
])('"%s" recalls %s', async (request, name) => {
  const history = new History().days(8, work);
  await history.learn();
  const { decision, matches } = await history.wonted.recall(request, { cwd: PROJECT });
  expect(decision === 'none' ? undefined : matches[0].name).toBe(name);
});
