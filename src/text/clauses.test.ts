import { expect, test } from 'vitest';
import { clauses } from './clauses.ts';

const refused = (text: string) =>
  clauses(text)
    .filter((clause) => clause.negated)
    .map((clause) => clause.text);

test('a refusal covers its own clause only', () => {
  expect(clauses("Fix README.md, don't push, just commit")).toEqual([
    { text: 'Fix README.md', negated: false },
    { text: "don't push", negated: true },
    { text: 'just commit', negated: false },
  ]);
});

test.each([
  ['Don’t commit yet', 'Don’t commit yet'],
  ['tidy the imports but do not deploy', 'do not deploy'],
  ["don't commit and push", "don't commit and push"],
  ["don't push just commit", "don't push"],
  ['bump the version and leave the lockfile alone', 'leave the lockfile alone'],
  ['merge it without running the linter', 'without running the linter'],
  ['skip the tests and commit', 'skip the tests'],
  ['there is no need to tag it', 'no need to tag it'],
  ["I don't want a release", "don't want a release"],
  ['no commit yet', 'no commit yet'],
  ['明天别安排会议', '别安排会议'],
  ['改好標題，先不要部署', '先不要部署'],
  ['不用测试直接提交', '不用测试'],
  ['別直接推送', '別直接推送'],
])('"%s" refuses "%s"', (text, refusal) => {
  expect(refused(text)).toEqual([refusal]);
});

test.each([
  "Don't forget to commit",
  'the tests are not passing',
  "the tests don't pass",
  "I don't know why the build fails",
  'the job never finishes',
  '这个特别重要',
  '换别的分支',
  '别忘了提交',
  '不要忘記提交',
  '要不要提交',
])('"%s" refuses nothing', (text) => {
  expect(refused(text)).toEqual([]);
});
