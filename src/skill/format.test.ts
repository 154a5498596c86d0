import { expect, test } from 'vitest';
import { formatFaults } from './format.ts';

const faultsOf = (text, name = 'tidy') =>
  formatFaults(name, [{ path: 'SKILL.md', content: Buffer.from(text) }]);
const skill = (fields) => `---\nname: tidy\n${fields}\n---\nBody`;

test('counts a description in code points', () => {
  expect(faultsOf(skill(`description: ${'😀'.repeat(1024)}\nmetadata:\n  a: b`))).toEqual([]);
});

test.each([
  [`\ufeff${skill('description: d')}`, 'does not start with front matter'],
  ['---\nname: tidy', 'not closed'],
  ['---\n- a\n---', 'not a mapping'],
  [skill('description: Use when: x'), 'not valid YAML'],
  [skill('description: "a --- b"'), 'not valid YAML'],
  [skill('description: d\nname: tidy'), 'not valid YAML'],
  [skill('description: d\nallowed-tools: [a]'), 'flow style'],
  [skill('description: *missing'), 'anchors'],
  [skill('description: d\nversion: 1'), 'no key "version"'],
  [skill('description: " "'), 'description has no text'],
  [skill(`description: ${'a'.repeat(1025)}`), 'longer than 1024'],
  [skill(`description: d\ncompatibility: ${'a'.repeat(501)}`), 'longer than 500'],
  ['---\nname: other\ndescription: d\n---', 'is not "tidy"'],
])('rejects case %#', (text, fault) => {
  expect(faultsOf(text)).toEqual([expect.stringContaining(fault)]);
});

test('rejects a name that hosts would', () => {
  expect(faultsOf('---\nname: a--b\ndescription: d\n---', 'a--b')).toHaveLength(1);
});
