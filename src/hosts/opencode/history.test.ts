import { join } from 'node:path';
import { expect, test } from 'vitest';
import { callsOf, readAll, writeHistory } from '../../../test/support/history-files.ts';
import { openCodeDatabase } from '../../../test/support/host-databases.ts';
import { writeFiles } from '../../../test/support/library.ts';
import { scratch } from '../../../test/support/scratch.ts';

const tool = (name, input, state = {}) => ({
  type: 'tool',
  tool: name,
  callID: name,
  state: { status: 'completed', input, output: '', ...state },
});
const ASKED = [
  { type: 'text', text: 'fix the build' },
  { type: 'text', text: 'A note <wonted><skill name="build"></skill></wonted>', synthetic: true },
];
const session = (id, created, parts) => ({
  info: { id, directory: '/srv/shop', time: { created } },
  messages: [
    { info: { id: 'msg_1', role: 'user', time: { created } }, parts: ASKED },
    { info: { id: 'msg_2', role: 'assistant', time: { created: created + 1 } }, parts },
  ],
});
const PITFALL = '<wonted><skill name="no-make">Use just.</skill></wonted>';
const REFUSAL = 'The user rejected permission to use this with the following feedback: use just';
const WORK = session('ses_a', 1e12, [
  tool('bash', { command: 'make' }, { metadata: { exit: 2 }, output: `no rule\n${PITFALL}` }),
  tool('todowrite', {}),
  tool('apply_patch', { patchText: '*** Add File: /srv/shop/justfile\n+x' }),
  tool('wonted_read_skill', { name: 'ship' }),
  tool('edit', { filePath: '/srv/shop/Makefile' }, { status: 'error', error: REFUSAL }),
]);

test('an export, the database and the older folders give the same episode', async () => {
  const { episodes } = await readAll(writeHistory(JSON.stringify(WORK, null, 2)));
  expect(episodes).toMatchObject([
    { request: 'fix the build', correction: 'use just', guidedBy: ['build', 'no-make', 'ship'] },
  ]);
  expect(episodes[0].calls[0].output).toBe('no rule');
  expect(callsOf(episodes[0])).toEqual([
    'failed make',
    'ok create:justfile',
    'ok skill:ship',
    'refused edit:Makefile',
  ]);

  const root = scratch();
  openCodeDatabase(join(root, 'opencode.db'))(WORK);
  expect((await readAll(join(root, 'opencode.db'))).episodes).toEqual(episodes);

  writeFiles(root, { 'session/shop/ses_a.json': JSON.stringify(WORK.info) });
  for (const { info, parts } of WORK.messages) {
    writeFiles(root, { [`message/ses_a/${info.id}.json`]: JSON.stringify(info) });
    for (const [at, part] of parts.entries()) {
      writeFiles(root, { [`part/${info.id}/${at}.json`]: JSON.stringify(part) });
    }
  }
  expect((await readAll(join(root, 'session/shop/ses_a.json'))).episodes).toEqual(episodes);
});

test('reads again only a session whose rows were changed in place', async () => {
  const path = join(scratch(), 'opencode.db');
  const write = openCodeDatabase(path);
  write(WORK);
  write(session('ses_b', 2e12, [tool('bash', { command: 'make' }, { status: 'running' })]));
  const first = await readAll(path);
  expect((await readAll(path, first.cursor)).episodes).toEqual([]);
  write(session('ses_b', 2e12, [tool('bash', { command: 'make' })]));
  const { episodes } = await readAll(path, first.cursor);
  expect(episodes.map(({ id }) => id)).toEqual([first.episodes[1].id]);
  expect(callsOf(episodes[0])).toEqual(['ok make']);
});

test('names a session that cannot be read, and reads the others', async () => {
  const path = join(scratch(), 'opencode.db');
  const write = openCodeDatabase(path);
  write(session('ses_0', 1, [undefined]));
  write(WORK);
  const { episodes, problems } = await readAll(path);
  expect(episodes).toHaveLength(1);
  expect(problems).toMatchObject([{ cause: expect.stringContaining('ses_0') }]);
});
