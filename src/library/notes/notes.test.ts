import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { holdsText, openHome, skillFile, writeFiles } from '../../../test/support/library.ts';
import { scratch } from '../../../test/support/scratch.ts';
import { latestNotes } from './notes.ts';

const AT = '2026-03-02T09:00:00.000Z';

async function withSkill() {
  const wonted = await openHome({ now: () => new Date(AT) });
  const source = writeFiles(scratch(), { 'SKILL.md': skillFile('tidy', 'Tidies a desk.') });
  const [{ path }] = (await wonted.add([source])).added;
  return { wonted, source, path, mirror: () => readFileSync(join(path, '.memory.md'), 'utf8') };
}

test('notes show newest first, are mirrored oldest first, and make no version', async () => {
  const { wonted, mirror } = await withSkill();
  await wonted.note('tidy', 'Keep the lamp.');
  await wonted.note('tidy', '先擦桌子\n\n- then the shelf');
  await wonted.note('tidy', 'Keep the lamp.');

  const { notes, version } = await wonted.show('tidy');
  expect(notes.map(({ text }) => text)).toEqual(['先擦桌子\n\n- then the shelf', 'Keep the lamp.']);
  expect(version).toBe(1);
  expect(mirror()).toBe(
    `- ${AT} (user): Keep the lamp.\n- ${AT} (user): 先擦桌子\n\n  - then the shelf\n`,
  );
});

test('a secret in a note is never stored', async () => {
  const { wonted } = await withSkill();
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  await wonted.note('tidy', `Log in with ${token} first.`);
  expect((await wonted.show('tidy')).notes[0].text).toBe('Log in with <secret> first.');
  expect(holdsText(wonted.home, token)).toBe(false);
});

test('the mirror outlives updates, keeps what was written there, and is rebuilt', async () => {
  const { wonted, source, path, mirror } = await withSkill();
  await wonted.note('tidy', 'Keep the lamp.');
  appendFileSync(join(path, '.memory.md'), 'By hand.');
  appendFileSync(join(source, 'SKILL.md'), 'Dust the shelf.\n');
  await wonted.add([source]);
  await wonted.note('tidy', 'Water the fern.');
  expect(mirror()).toMatch(/lamp\.\nBy hand\.\n- .*fern\.\n$/);

  rmSync(path, { recursive: true });
  await wonted.list();
  expect(mirror()).toMatch(/lamp\.\n- .*fern\.\n$/);
  await wonted.dismiss('tidy');
  expect(existsSync(path)).toBe(false);
});

test('an empty or endless note is refused', async () => {
  const { wonted } = await withSkill();
  for (const text of [' ', 'a'.repeat(8001)]) {
    await expect(wonted.note('tidy', text)).rejects.toMatchObject({ code: 'bad-input' });
  }
});

test("a budget keeps the latest notes, and a project's notes stay in it", () => {
  const notes = [{ text: 'ours', project: 'a' }, { text: 'newer one' }, { text: 'older one' }];
  const texts = (...args) => latestNotes(notes, ...args).map(({ text }) => text);
  expect(texts(13, 'a')).toEqual(['ours', 'newer one']);
  expect(texts(100, 'b')).toEqual(['newer one', 'older one']);
  expect(texts(6)).toEqual(['newer…']);
});
