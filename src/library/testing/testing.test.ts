import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openHome, skillFile, writeFiles } from '../../../test/support/library.ts';
import { lacksPytest, lacksSandbox } from '../../../test/support/sandbox.ts';
import { scratch } from '../../../test/support/scratch.ts';

const SHELL = { 'scripts/sum.sh': 'echo 2', 'tests/test_sum.sh': '[ "$(sh scripts/sum.sh)" = 2 ]' };
const NODE = {
  'scripts/sum.mjs': 'export const sum = 2;',
  'tests/sum.test.mjs': `import assert from 'node:assert'; import test from 'node:test';
    import { sum } from '../scripts/sum.mjs'; test('sum', () => assert.equal(sum, 2));`,
};
const PYTHON = {
  'scripts/sum.py': 'total = 2',
  'tests/test_sum.py': 'from scripts.sum import total\ndef test_sum(): assert total == 2',
};

async function added(files, options) {
  const wonted = await openHome(options);
  const source = writeFiles(scratch(), { 'SKILL.md': skillFile('sum', 'Adds.'), ...files });
  const { added, warnings } = await wonted.add([source]);
  return { wonted, source, skill: added[0], warnings };
}

async function expectGated(files) {
  const { wonted, source } = await added(files);
  expect(await wonted.show('sum')).toMatchObject({ state: 'active', tests: 'passed' });

  const [[path, script]] = Object.entries(files);
  await wonted.add([writeFiles(source, { [path]: script.replace('2', '3') })]);
  const { notes, ...skill } = await wonted.show('sum');
  expect(skill).toMatchObject({ state: 'active', version: 1, reasons: ['its tests failed'] });
  expect(notes[0].text).toMatch(/^Version 2 failed its tests.*Exit code 1/s);
}

test('a skill without tests is active and untested', async () => {
  const { wonted, skill } = await added({});
  expect([skill.state, (await wonted.test('sum')).status]).toEqual(['active', 'untested']);
});

test.runIf(process.platform === 'linux')('with no sandbox, it goes active untested', async () => {
  const failing = { 'tests/test_sum.sh': 'false' };
  const { wonted, warnings } = await added(failing, { env: { PATH: scratch() } });
  expect(await wonted.show('sum')).toMatchObject({ state: 'active', tests: 'untested' });
  expect(warnings[0].warning).toContain('Install bubblewrap');
});

test.skipIf(lacksPytest())('pytest gates an update (needs pytest)', () => expectGated(PYTHON));

describe.skipIf(lacksSandbox)('with a sandbox (needs bubblewrap)', () => {
  test('a shell test gates an update', () => expectGated(SHELL));
  test('node:test gates an update', () => expectGated(NODE));

  test('a new skill that fails is a draft until it is mended', async () => {
    const { wonted, source, skill } = await added({ ...SHELL, 'scripts/sum.sh': 'echo 3' });
    expect(skill.state).toBe('draft');
    expect((await wonted.add([source])).unchanged).toMatchObject([{ state: 'draft' }]);
    expect((await wonted.add([writeFiles(source, SHELL)])).added).toMatchObject([{ version: 2 }]);
  });

  test('tests change only their scratch copy', async () => {
    const { source, skill } = await added({ ...SHELL, 'tests/test_z.sh': 'echo > scripts/sum.sh' });
    for (const folder of [source, skill.path]) {
      expect(readFileSync(join(folder, 'scripts/sum.sh'), 'utf8')).toBe('echo 2');
    }
  });

  test('an edit that fails is held, and is left in the folder to be finished', async () => {
    const { wonted, skill } = await added(SHELL);
    writeFiles(skill.path, { 'scripts/sum.sh': 'echo 33' });
    expect(await wonted.test('sum')).toMatchObject({ version: 2, status: 'failed' });
    expect(await wonted.show('sum')).toMatchObject({ version: 1, notes: [{ origin: 'tests' }] });
    expect(readFileSync(join(skill.path, 'scripts/sum.sh'), 'utf8')).toBe('echo 33');

    writeFiles(skill.path, { 'scripts/sum.sh': 'expr 1 + 1' });
    expect(await wonted.show('sum')).toMatchObject({ version: 3, tests: 'passed', reasons: [] });
  });
});
