import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../text/limits.ts';
import { declaredKeywords, parseSkillText } from './parse.ts';

const CLEAN = '---\nname: tidy\ndescription: Tidies a desk.\n---\n\n# Tidy\n\nStart left.\n';

test.each([
  ['a clean file', CLEAN],
  ['a byte order mark', `\ufeff${CLEAN}`],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['leading blank lines', `\n \n${CLEAN}`],
  ['broken YAML in another key', CLEAN.replace('name:', 'tags: [a, "b\nname:')],
])('reads %s', (_, text) => {
  expect(parseSkillText(text)).toEqual({
    name: 'tidy',
    description: 'Tidies a desk.',
    body: '# Tidy\n\nStart left.',
  });
});

test.each([
  ['Use when: it rains', 'Use when: it rains'],
  ['>-\n  One\n  two', 'One two'],
  ['|\n  Steps:\n  name: it', 'Steps: name: it'],
  ['\n  Begins below', 'Begins below'],
  ['"A \\"quote\\""', 'A "quote"'],
  ["'It''s'", "It's"],
  ['"Say "hi" twice"', 'Say "hi" twice'],
  ['[beta] Fixes bug #4', '[beta] Fixes bug #4'],
])('reads the description %j', (source, description) => {
  const text = `---\ndescription: ${source}\nname: x\n---\nBody`;
  expect(parseSkillText(text)).toMatchObject({ name: 'x', description });
});

test('falls back on the folder, the heading and the first paragraph', () => {
  const text = '# 周报\n\n每周五\n写周报。\n\nMore.';
  expect(parseSkillText(text)).toEqual({
    name: '周报',
    description: '每周五 写周报。',
    body: text,
  });
  expect(parseSkillText(text, 'weekly').name).toBe('weekly');
});

test('gives any text a name and a description', () => {
  const unit = fc.constantFrom('---\n', 'name:', 'description: ', ...'"\'|>\n #*&a');
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const { name, description } = parseSkillText(`---\n${text}\n---\n`);
      return name !== '' && description !== '';
    }),
  );
});

test('reads a list only as far as the limit, and the fields after it all the same', () => {
  const long = 'x'.repeat(LIMITS.frontMatterCharacters);
  const text = `---\ntriggers:\n- first\n- ${long}\n- last\nname: tidy\n---\n`;
  expect(declaredKeywords(text)).toEqual(['first', expect.stringMatching(/^x+$/)]);
  expect(parseSkillText(text).name).toBe('tidy');
});
