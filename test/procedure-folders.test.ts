import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openHome, skillFile, textOf, writeFiles } from './support/library.ts';
import { scratch } from './support/scratch.ts';

const greeting = (step) => `description: Greets people.\nsteps:\n  - ${step}\n`;

async function added(files) {
  const wonted = await openHome();
  const report = await wonted.add([writeFiles(scratch(), files)]);
  return { wonted, report, skill: report.added[0] };
}

test('a folder with only a wonted.yaml gets its SKILL.md, which follows each edit', async () => {
  const { wonted, skill } = await added({ 'greet/wonted.yaml': greeting('run: echo hello') });
  expect(skill).toMatchObject({ name: 'greet', description: 'Greets people.', state: 'active' });
  expect(textOf(skill)).toContain('1. `echo hello`');

  writeFiles(skill.path, { 'SKILL.md': `${textOf(skill)}My own line.\n` });
  writeFiles(skill.path, { 'wonted.yaml': greeting('run: echo goodbye') });
  const { text, version } = await wonted.show('greet');
  expect(text).toMatch(/1\. `echo goodbye`\n<!-- wonted:end -->\nMy own line/);
  expect([textOf(skill), version]).toEqual([text, 2]);
  expect((await wonted.show('greet')).version).toBe(2);
});

test("a SKILL.md that has its author's text stays as it is", async () => {
  const text = skillFile('greet', 'Says hello.');
  const { skill } = await added({
    'greet/SKILL.md': text,
    'greet/wonted.yaml': greeting('run: ls'),
  });
  expect(textOf(skill)).toBe(text);
});

test('a mistake in the only file of a folder is named', async () => {
  const { report } = await added({ 'greet/wonted.yaml': greeting('run: echo {{who}}') });
  expect(report.problems[0].cause).toContain('line 3, steps.run: nothing is called who');
});

test('skills that would use each other are refused', async () => {
  const { report } = await added({
    'a/wonted.yaml': greeting('skill: b'),
    'b/wonted.yaml': greeting('skill: a'),
  });
  expect(report.added).toEqual([]);
  expect(report.problems[0].cause).toBe('it would use itself: a uses b uses a');
});

test('an edit that closes a cycle is refused, and stays in its folder', async () => {
  const { wonted, report } = await added({
    'a/wonted.yaml': greeting('skill: b'),
    'b/wonted.yaml': greeting('run: ls'),
  });
  const path = writeFiles(report.added[1].path, { 'wonted.yaml': greeting('skill: a') });
  const { problems } = await wonted.learn({ paths: [] });
  expect(problems).toEqual([{ path, cause: 'it would use itself: b uses a uses b' }]);
  expect((await wonted.show('b')).version).toBe(1);
  expect(readFileSync(join(path, 'wonted.yaml'), 'utf8')).toContain('skill: a');
});
