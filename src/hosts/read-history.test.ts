import { mkdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ClaudeTranscript } from '../../test/support/claude-transcript.ts';
import { jsonLines, readAll, writeHistory } from '../../test/support/history-files.ts';
import { SAMPLE_HISTORIES } from '../../test/support/sample-histories.ts';
import { scratch } from '../../test/support/scratch.ts';
import { findHistoryFiles } from './find-history.ts';
import { HOSTS } from './hosts.ts';
import { readHistory } from './read-history.ts';

const claude = SAMPLE_HISTORIES['Claude Code'];
const history = jsonLines(claude);
const read = (content) => readAll(writeHistory(content));

test('a second read gives only the last episode, unless the file was replaced', async () => {
  const path = writeHistory(history);
  const { cursor, episodes } = await readAll(path);
  expect((await readAll(path, cursor)).episodes).toEqual(episodes.slice(-1));
  writeHistory(history.replace('build', 'BUILD'), path);
  expect((await readAll(path, cursor)).episodes).toHaveLength(episodes.length);
  writeHistory(jsonLines(claude.slice(0, 1)), path);
  expect((await readAll(path, cursor)).episodes).toHaveLength(1);
});

test.each([
  ['a BOM and CRLF', `\ufeff${history.replaceAll('\n', '\r\n\r\n')}`, []],
  ['unknown records', `{"type":"new"}\n${history}{"type":"newer"}\n7\n`, []],
  ['a cut last line', `${history}{"type":"us`, ['the last line is cut off']],
  ['a broken first line', `pe":"user"}\n${history}`, ['the line is not valid JSON']],
  ['zeros left by a crash', `${history}\0\0\0\n`, ['the line is not valid JSON']],
])('loses no episode to %s', async (_, content, causes) => {
  const { episodes, problems } = await read(content);
  expect(episodes).toEqual((await read(history)).episodes);
  expect(problems.map(({ cause }) => cause)).toEqual(causes);
});

test.each([
  ['', 'empty'],
  [Buffer.from([137, 80, 10, 26, 0, 0]), 'binary'],
  ['Some notes\n', 'not a history'],
  [`[\n${' '.repeat(2 ** 26)}]`, '64 MB'],
  ['{"name":"shop"}', 'not a history'],
])('names the cause for file %#', async (content, cause) => {
  expect((await read(content)).problems).toMatchObject([{ cause: expect.stringContaining(cause) }]);
});

test('reads a long history in batches, and can go on after any of them', async () => {
  const transcript = new ClaudeTranscript();
  for (let count = 0; count < 6; count++) transcript.user('look').bash('cat a', 'x '.repeat(5e5));
  const path = transcript.write();
  const { episodes } = await readAll(path);
  for await (const first of readHistory(path)) {
    expect(first.episodes.length).toBeLessThan(5);
    expect([...first.episodes, ...(await readAll(path, first.cursor)).episodes]).toEqual(episodes);
    break;
  }
});

test('reads a line of 50 MB, and names one past the limit', async () => {
  const huge = (megabytes) => 'x'.repeat(megabytes * 2 ** 20);
  const transcript = new ClaudeTranscript().user(huge(50)).user(huge(65)).user('next');
  const { episodes, problems } = await readAll(transcript.write());
  expect(episodes.map(({ request }) => request.length)).toEqual([2001, 4]);
  expect(problems).toMatchObject([{ line: 2, cause: expect.stringContaining('64 MB') }]);
});

test('finds history oldest first, through links, and names a missing path', () => {
  const root = scratch();
  mkdirSync(join(root, 'tool-results'));
  const names = ['a.jsonl', 'b.jsonl', 'a.meta.json', 'LICENSE.txt', 'tool-results/c.json', 'log'];
  const [newer, older, , , , named] = names.map((name) => writeHistory('{}', join(root, name)));
  for (const [age, path] of [older, newer].entries()) utimesSync(path, age, age);
  symlinkSync(root, join(root, 'loop'), 'junction');
  const { files, problems } = findHistoryFiles([root, named, join(root, 'gone')]);
  expect(files.map(({ path }) => path)).toEqual([older, newer, named]);
  expect(problems).toEqual([{ path: join(root, 'gone'), cause: 'no such file or folder' }]);
});

test("honours the hosts' own variables", () => {
  expect(
    HOSTS.slice(0, 2).flatMap((host) => host.historyPaths({ env: { CODEX_HOME: 'c' }, home: 'h' })),
  ).toEqual([
    join('h', '.claude', 'projects'),
    join('c', 'sessions'),
    join('c', 'archived_sessions'),
  ]);
});
