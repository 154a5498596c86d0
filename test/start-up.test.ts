import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newCli, skillTree } from './support/cli.ts';
import { scratch } from './support/scratch.ts';

// Each of these takes several milliseconds, and one import is enough to bring it back.
const WATCHER = `
Intl.Segmenter = new Proxy(Intl.Segmenter, {
  construct(Segmenter, args) {
    console.error('segmenter');
    return new Segmenter(...args);
  },
});
process.on('exit', () => {
  if (process.moduleLoadList.includes('NativeModule crypto')) console.error('crypto');
});`;

test('list and show load only what they need', () => {
  const watcher = join(scratch(), 'watcher.cjs');
  writeFileSync(watcher, WATCHER);
  const { run } = newCli({ NODE_OPTIONS: `--require ${JSON.stringify(watcher)}` });
  expect(run('add', skillTree({ tidy: 'Tidies up.' })).stderr).toContain('crypto');
  expect(run('list')).toMatchObject({ status: 0, stderr: '' });
  expect(run('show', 'tidy')).toMatchObject({ status: 0, stderr: '' });

  run('note', 'tidy', '整理'.repeat(60));
  const { stdout, stderr } = run('show', 'tidy');
  expect(stderr).toContain('segmenter');
  expect(stdout).toContain(`    ${'整理'.repeat(24)}\n`);
});
