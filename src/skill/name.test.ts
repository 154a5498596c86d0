import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSkillName, skillName } from './name.ts';

test.each([
  ['Open a Pull_Request!', 'open-a-pull-request'],
  ['NewsTool', 'news-tool'],
  ['iOS', 'ios'],
  ['Never push to GitHub', 'never-push-to-github'],
  ['Café menu', 'cafe-menu'],
  ['../../etc', 'etc'],
  ['word '.repeat(20), 'word-'.repeat(13).slice(0, -1)],
])('names %j', (text, name) => {
  expect(skillName(text)).toBe(name);
});

test('keeps Chinese names apart', () => {
  expect(skillName('写周报')).toMatch(/^skill-[0-9a-f]{6}$/);
  expect(skillName('git 提交')).toMatch(/^git-[0-9a-f]{6}$/);
  expect(skillName('git 提交')).not.toBe(skillName('git 回滚'));
});

test('makes a valid name of any text, and keeps a valid name', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 200, size: 'max' }), (text) => {
      const name = skillName(text);
      return isSkillName(name) && skillName(name) === name;
    }),
  );
});
