import { chmodSync, mkdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../test/support/scratch.ts';
import { findSkillFolders, readSkillFolder } from './folder.ts';

function tree(files) {
  const root = scratch();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

test('finds each skill once, through links and loops', () => {
  const linked = tree({ 'SKILL.md': 'c' });
  const root = tree({ 'a/SKILL.md': 'a', 'x/b/skill.md': 'b', 'node_modules/n/SKILL.md': 'n' });
  symlinkSync(root, join(root, 'x', 'loop'));
  symlinkSync(linked, join(root, 'z'));
  expect(findSkillFolders([root, join(root, 'a', 'SKILL.md')])).toEqual({
    folders: ['a', 'x/b', 'z'].map((path) => join(root, path)),
    skipped: [],
  });
});

test('names each path that gives nothing', () => {
  const root = tree({ 'notes.txt': '' });
  const { skipped } = findSkillFolders([join(root, 'gone'), join(root, 'notes.txt'), root]);
  expect(skipped.map(({ cause }) => cause)).toEqual([
    'it does not exist',
    'it is not a folder',
    'it holds no SKILL.md',
  ]);
});

test('reads all files byte for byte, and nothing outside the folder', () => {
  const bytes = Buffer.from([0, 255, 13, 10]);
  const root = tree({ 's/SKILL.md': 'Hi.', 's/bin/run': bytes, 's/.git/HEAD': '', key: 'k' });
  chmodSync(join(root, 's/bin/run'), 0o755);
  symlinkSync(join(root, 'key'), join(root, 's/key'));
  symlinkSync(join(root, 's/bin'), join(root, 's/bin/loop'));
  expect(readSkillFolder(join(root, 's'))).toEqual({
    name: 's',
    description: 'Hi.',
    body: 'Hi.',
    files: [
      { path: 'SKILL.md', content: Buffer.from('Hi.') },
      { path: 'bin/run', content: bytes, executable: true },
    ],
    leftOut: ['bin/loop', 'key'],
  });
});

test('refuses an empty, binary or oversized skill with the cause', () => {
  expect(() => readSkillFolder(tree({ 'SKILL.md': '\n' }))).toThrow('empty');
  expect(() => readSkillFolder(tree({ 'SKILL.md': 'a\0' }))).toThrow('not UTF-8 text');
  const large = tree({ 'SKILL.md': 'a', video: '' });
  truncateSync(join(large, 'video'), 51e6);
  expect(() => readSkillFolder(large)).toThrow('larger than 50 MB');
});
