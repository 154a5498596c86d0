import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { zipOf } from './support/chat-exports.ts';
import { lacks } from './support/cli.ts';
import { newHooks } from './support/hooks.ts';
import { openHome, skillFile, writeFiles, writeReleases } from './support/library.ts';
import { newMachine } from './support/machine.ts';
import { scratch } from './support/scratch.ts';

const SKILL = skillFile('brew', 'Brews tea.');
const causesIn = ({ problems }) => problems.map(({ cause }) => cause).join('\n');

/** A file of this size that takes no room on the disk. */
function sparse(folder, name, size) {
  truncateSync(join(writeFiles(folder, { [name]: '' }), name), size);
  return join(folder, name);
}

function pipe(folder, name) {
  execFileSync('mkfifo', [join(folder, name)]);
  return join(folder, name);
}

/** Each reads the file that `make` has made, and gives what it has to say of it. */
const READERS = {
  'an archive': async (make) => causesIn(await (await openHome()).add([make(scratch(), 'a.zip')])),
  'a lesson': async (make) =>
    (await openHome()).teach('', { from: make(scratch(), 'a.md') }).catch(String),
  'the settings': async (make) => {
    const wonted = await openHome();
    make(wonted.home, 'config.json');
    return wonted.learn().catch(String);
  },
  "a project's instructions": async (make) => {
    const project = scratch();
    make(project, 'AGENTS.md');
    const history = writeReleases(scratch(), project, [2, 3, 4]);
    return causesIn(await (await openHome()).learn({ paths: [history] }));
  },
  "a host's command": async (make) => {
    const machine = newMachine(['.claude/commands']);
    make(machine.at('.claude/commands'), 'a.md');
    return machine.run('learn').stderr;
  },
  "a host's config": async (make) => {
    const machine = newMachine(['.codex']);
    make(machine.at('.codex'), 'config.toml');
    return machine.run('install', '--yes').stderr;
  },
  'a training log': async (make) =>
    newMachine([]).run('curator', 'train', make(scratch(), 'a.jsonl'), '--yes').stderr,
};

test.each(Object.entries(READERS))('%s of 2 GB is refused unread', async (_, read) => {
  expect(await read((...place) => sparse(...place, 2e9))).toMatch(/it is larger than \d+ MB/);
});

test.skipIf(lacks('mkfifo', join(scratch(), 'pipe'))).each(Object.entries(READERS))(
  'a pipe in place of %s is not opened',
  async (_, read) => {
    expect(await read(pipe)).toContain('it is not a regular file');
  },
);

test.each([
  [2e6, 'its SKILL.md is larger than 1 MB'],
  [2e9, 'it is larger than 50 MB'],
])('a SKILL.md of %i bytes is skipped', async (size, cause) => {
  const path = sparse(scratch(), 'SKILL.md', size);
  expect(causesIn(await (await openHome()).add([path]))).toBe(cause);
});

test('links that make endless paths through a skill are refused', async () => {
  const folder = writeFiles(scratch(), { 'SKILL.md': SKILL });
  for (let depth = 30; depth > 0; depth--) {
    mkdirSync(join(folder, `${depth}`));
    for (const name of ['a', 'b']) {
      symlinkSync(join(folder, `${depth + 1}`), join(folder, `${depth}`, name), 'junction');
    }
  }
  expect(causesIn(await (await openHome()).add([folder]))).toContain('more than 5000 files');
});

const doubling = Array.from(
  { length: 40 },
  (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`,
);

test.each([
  ['aliases that multiply', ['a0: &a0 [x]', ...doubling].join('\n'), 'alias count'],
  ['an alias that holds itself', 'steps: &all\n  - {if: "true", then: *all}', 'an alias holds'],
  ['endless nesting', `steps: ${'['.repeat(20_000)}`, 'nests too deeply'],
  ['too much text', '# a\n'.repeat(30_000), 'more than 100000 characters'],
])('a procedure with %s is not followed', async (_, text, cause) => {
  const folder = writeFiles(scratch(), { 'wonted.yaml': text });
  expect(causesIn(await (await openHome()).add([folder]))).toContain(cause);
});

test('a zip that would unpack to 4 GB is refused, as skills and as chats', async () => {
  const zip = zipOf({ 'conversations.json': '[]' });
  const unpackedSize = zip.indexOf('PK\x01\x02') + 24;
  zip.writeUInt32LE(4.1e9, unpackedSize);
  const [wonted, path] = [await openHome(), join(writeFiles(scratch(), { 'a.zip': zip }), 'a.zip')];
  expect(causesIn(await wonted.add([path]))).toBe('it is larger than 100 MB');
  expect(causesIn(await wonted.learn({ paths: [path] }))).toContain('holds over 4000 MB');
});

test('a long text that is no history is not read to its end', async () => {
  const text = `${'{}\n'.repeat(10_000)}{"role":"user","content":"hello"}\n`;
  const report = await (await openHome()).learn({
    paths: [writeFiles(scratch(), { 'a.jsonl': text })],
  });
  expect([report.episodes, causesIn(report)]).toEqual([
    0,
    expect.stringContaining('not a history'),
  ]);
});

test('a hook gives up on an endless event, and does not disturb its host', () => {
  const { status, stdout, stderr } = newHooks().raw('claude-code', Buffer.alloc(65e6, ' '));
  expect([status, stdout, stderr]).toEqual([0, '', expect.stringContaining('more than 64 MB')]);
});
