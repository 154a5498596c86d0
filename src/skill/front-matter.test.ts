import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { withBody, withField } from './compose.ts';
import { declaredKeywords, parseSkillText } from './parse.ts';

const word = fc.constantFrom(
  ...`Use when: name: --- - # #4 " ' \\ [a] {b} *c &d !e | > % @ \` , 1.10 true null 周报 ： é`.split(
    ' ',
  ),
);
const words = fc.array(word, { minLength: 1, maxLength: 20 }).map((all) => all.join(' '));
const otherKey = fc.constantFrom('license', 'allowed-tools', '作者', 'x.version', 'Last updated');
const otherValue = fc.oneof(words, fc.array(words), fc.record({ name: words, description: words }));

/** Fields in any order, in each way that YAML has of writing a text. */
const skill = fc
  .record({
    description: words,
    triggers: fc.array(words, { minLength: 1, maxLength: 3 }),
    before: fc.dictionary(otherKey, otherValue, { maxKeys: 2 }),
    after: fc.dictionary(otherKey, otherValue, { maxKeys: 2 }),
    style: fc.record({
      defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_DOUBLE', 'QUOTE_SINGLE', 'BLOCK_FOLDED'),
      defaultKeyType: fc.constantFrom('PLAIN', 'QUOTE_DOUBLE'),
      lineWidth: fc.constantFrom(0, 30),
      indentSeq: fc.boolean(),
    }),
  })
  .map(({ description, triggers, before, after, style }) => {
    const fields = stringify({ name: 'tidy', triggers, ...before, description, ...after }, style);
    return { description, triggers, text: `---\n${fields}---\n\n# Tidy\n\n---\nStart left.\n` };
  });

const saving = fc
  .record({
    start: fc.constantFrom('', '\ufeff', '\n', '\ufeff\n \t\n'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    hasLastLineEnd: fc.boolean(),
  })
  .map(({ start, lineEnd, hasLastLineEnd }) => (text) => {
    return (start + (hasLastLineEnd ? text : text.trimEnd())).replaceAll('\n', lineEnd);
  });

const BODY = '# Tidy\n\n---\nStart left.';

test('whatever YAML writes is read as it was meant, however it is saved', () => {
  const property = fc.property(skill, saving, ({ text, description, triggers }, saved) => {
    expect(parseSkillText(saved(text))).toEqual({ name: 'tidy', description, body: BODY });
    expect(declaredKeywords(saved(text))).toEqual(triggers);
  });
  fc.assert(property);
});

test('a new description or body changes nothing else, and keeps CRLF', () => {
  const property = fc.property(skill, saving, words, ({ text, triggers }, saved, description) => {
    const changed = withBody(withField(saved(text), 'description', description), 'Dust.\nSweep.');
    expect(parseSkillText(changed)).toEqual({ name: 'tidy', description, body: 'Dust.\nSweep.' });
    expect(declaredKeywords(changed)).toEqual(triggers);
    expect(changed.split(/\r?\n/)).toHaveLength(
      changed.split(saved(text).includes('\r\n') ? '\r\n' : '\n').length,
    );
  });
  fc.assert(property);
});

test.each([
  ['a comment after the name', 'name: tidy # to be renamed\ndescription: Tidies.'],
  ['tabs', 'name:\ttidy\t\ndescription:\tTidies.'],
  ['capitals and full-width colons', 'Name： tidy\nDescription： Tidies.'],
  [
    'fields that are all indented',
    '  name: tidy\n  description: Tidies.\n  metadata:\n    name: x',
  ],
])('reads and renames a skill with %s', (_, fields) => {
  const text = `---\n${fields}\n---\nBody`;
  expect(parseSkillText(text)).toEqual({ name: 'tidy', description: 'Tidies.', body: 'Body' });
  const renamed = withField(text, 'name', 'neat');
  expect(parseSkillText(renamed)).toEqual({ name: 'neat', description: 'Tidies.', body: 'Body' });
  expect(renamed).not.toContain('tidy');
});

test('endless nesting is no error', () => {
  expect(declaredKeywords(`---\ntriggers: ${'['.repeat(20_000)}\n---\n`)).toEqual([]);
});
