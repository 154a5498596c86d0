import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { callsOf, jsonLines, readAll, writeHistory } from '../../../test/support/history-files.ts';
import { writeFiles } from '../../../test/support/library.ts';
import { scratch } from '../../../test/support/scratch.ts';

const HEADER = {
  sessionId: 's',
  projectHash: createHash('sha256').update('/srv/shop').digest('hex'),
};
const user = (id, ...texts) => ({ id, type: 'user', content: texts.map((text) => ({ text })) });
const call = (id, name, args, output) => ({
  id,
  type: 'gemini',
  toolCalls: [
    { id, name, args, status: 'success', result: [{ functionResponse: { response: { output } } }] },
  ],
});
const read = async (text) => (await readAll(writeHistory(text))).episodes;

test('replays the log to what the older form would hold', async () => {
  const offer = '&lt;wonted&gt;&lt;skill name="build"&gt;&lt;/skill&gt;&lt;/wonted&gt;';
  const context = `<hook_context>${offer}</hook_context>`;
  const asked = { ...user('u1', 'build', context), displayContent: `${context}\nbuild` };
  const report =
    '<untrusted_context>\nOutput: no rule\nExit Code: 2\nProcess Group PGID: 7\n</untrusted_context>' +
    `\n\n<hook_context>${offer.replace('build', 'no-make')}</hook_context>`;
  const failed = call('g1', 'run_shell_command', { command: 'make' }, report);
  const last = user('u3', 'see @a', '\n--- Content from referenced files ---', 'text of a');
  const episodes = await read(
    jsonLines([
      HEADER,
      user('u0', 'replaced'),
      { $set: { messages: [user('c', '<session_context>today</session_context>'), asked] } },
      { id: 'g1', type: 'gemini', content: '' },
      failed,
      user('u2', 'rewound'),
      call('g2', 'replace', { file_path: 'a' }, ''),
      { $rewindTo: 'u2' },
      last,
    ]),
  );
  expect(episodes).toMatchObject([
    { request: 'build', guidedBy: ['build', 'no-make'], calls: [{ output: 'no rule' }] },
    { request: 'see @a' },
  ]);
  expect(callsOf(episodes[0])).toEqual(['failed make']);
  const old = JSON.stringify({ ...HEADER, messages: [asked, failed, last] }, null, 2);
  expect(await read(old)).toEqual(episodes);
});

test("what is shown of a prompt loses a hook's context too", async () => {
  const displayContent = '<hook_context>Hello</hook_context>\n\nbuild';
  const episodes = await read(jsonLines([HEADER, { ...user('u', 'build'), displayContent }]));
  expect(episodes).toMatchObject([{ request: 'build' }]);
});

test.each([
  ['.project_root', { 'tmp/shop/.project_root': '/srv/shop\n' }, ''],
  ['projects.json', { 'projects.json': '{"projects":{"/srv/x":"x","/srv/shop":"shop"}}' }, ''],
  ['a path that fits its hash', {}, 'Found /srv/shop/web/a.ts'],
])('finds the folder by %s', async (_, files, output) => {
  const log = jsonLines([HEADER, user('u', 'look'), call('g', 'glob', {}, output)]);
  const root = writeFiles(scratch(), { ...files, 'tmp/shop/chats/session.jsonl': log });
  const { episodes } = await readAll(join(root, 'tmp/shop/chats/session.jsonl'));
  expect(episodes[0].workplace).toEqual({ folder: '/srv/shop' });
});
