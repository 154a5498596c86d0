import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeFiles } from '../../test/support/library.ts';
import { scratch } from '../../test/support/scratch.ts';
import { saveFile } from './disk.ts';

test("a user's file keeps its old text until the new one is on the disk", () => {
  const path = join(writeFiles(scratch(), { 'settings.json': 'old' }), 'settings.json');
  const seen = [];
  const flush = vi.spyOn(fs, 'fsyncSync').mockImplementation((descriptor) => {
    seen.push([fs.fstatSync(descriptor).size, fs.readFileSync(path, 'utf8')]);
  });
  onTestFinished(() => flush.mockRestore());
  saveFile(path, 'newer');
  expect(seen).toEqual([['newer'.length, 'old']]);
  expect(fs.readFileSync(path, 'utf8')).toBe('newer');
});
