import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isChinese, terms, words } from './tokens.ts';

test.each([
  ['Please run the tests', 'running test'],
  ['ReleaseNotes', 'release-notes'],
  ['parseHTTPHeader', 'parse_http_header'],
  ['deployment', 'deploys'],
  ['open PRs', 'open pr'],
  ['the user’s file', 'users files'],
  ['執行測試', '执行测试'],
  ['ｃｏｍｍｉｔ', 'commit'],
])('%s meets %s', (one, other) => {
  expect(terms(one)).toEqual(terms(other));
  expect(terms(one)).not.toEqual([]);
});

test('Chinese becomes pairs of characters, without its function words', () => {
  expect(terms('幫我寫週報的commit')).toEqual(['写周', '周报', 'commit']);
});

test('words keeps every word as it was spelled', () => {
  expect(words("Don’t push the Café's 2 fixes")).toEqual([
    "don't",
    'push',
    'the',
    "café's",
    '2',
    'fixes',
  ]);
});

test.each([
  ['幫我 commit 這個', true],
  ['Rename the 周报 page to something shorter', false],
  ['テストを実行してください', false],
  ['', false],
])('isChinese(%s) is %s', (text, expected) => {
  expect(isChinese(text)).toBe(expected);
});

test('no term is empty or holds a space', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      for (const term of terms(text)) expect(term).toMatch(/^[^ ]+$/);
    }),
  );
});
