import { join } from 'node:path';
import { expect, test } from 'vitest';
import { callsOf, readAll, writeJsonLines } from '../../../test/support/history-files.ts';
import { HermesDatabase } from '../../../test/support/host-databases.ts';
import { holdsText, openHome, skillFile, writeFiles } from '../../../test/support/library.ts';
import { scratch } from '../../../test/support/scratch.ts';

const database = (home = scratch()) => new HermesDatabase(join(home, '.hermes', 'state.db'));
const requestsOf = ({ episodes }) => episodes.map(({ request }) => request);

test('reads requests, tools and their verdicts', async () => {
  const { path } = database()
    .session('a', { cwd: '/srv/shop' })
    .row('user', '\0json:[{"type":"text","text":"修一下构建"}]')
    .tool('terminal', { command: 'make' }, { output: 'no rule', exit_code: 2 })
    .tool('patch', { path: '/srv/shop/Makefile' }, { success: true })
    .tool('todo', {}, {})
    .tool('skill_view', { name: 'ops/build' }, { success: true })
    .tool('terminal', { command: 'rm -r x' }, { error: 'BLOCKED: User denied.', exit_code: -1 })
    .row('user', 'a rewound request', { active: 0 })
    .row('user', 'overheard', { observed: 1 })
    .row('user', '[CONTEXT COMPACTION] So far…')
    .row('user', 'Kim: hello\n[New message]\nship it');
  const read = await readAll(path);
  expect(requestsOf(read)).toEqual(['修一下构建', 'ship it']);
  expect(read.episodes[0].at).toBe('2026-03-03T09:00:01.000Z');
  expect(callsOf(read.episodes[0])).toEqual([
    'failed make',
    'ok edit:Makefile',
    'ok skill:build',
    'refused rm -r x',
  ]);
});

test('counts once what a compaction or a branch copied, but not a real repeat', async () => {
  const archived = { active: 0, compacted: 1 };
  const db = database().session('a');
  db.row('user', 'build', archived).shell('make', { id: 'one', ...archived });
  db.row('user', 'build').shell('make', { id: 'one' }).row('user', 'build').shell('make');
  db.session('b', { parent_session_id: 'a' }).row('user', 'build').shell('make', { id: 'one' });
  db.row('user', 'test');
  const read = await readAll(db.path);
  expect(requestsOf(read)).toEqual(['build', 'build', 'test']);
  expect(read.episodes.map(({ session }) => session)).toEqual(['a', 'a', 'a']);
});

test('tells whose each session is', async () => {
  const db = database();
  const sessions = [
    {},
    { source: 'slack', user_id: 'U1' },
    { source: 'subagent', parent_session_id: 's1' },
    { source: 'slack', user_id: 'U1', chat_type: 'group', chat_id: 'C9', session_key: 'x:C9' },
    { source: 'api_server' },
  ];
  for (const [at, fields] of sessions.entries()) db.session(`s${at}`, fields).row('user', 'hi');
  expect((await readAll(db.path)).episodes.map(({ user }) => user)).toEqual([
    undefined,
    'hermes:slack:U1',
    'hermes:slack:U1',
    'hermes:slack:chat:C9',
    'hermes:api_server:session:s4',
  ]);
});

test("a gateway user's habit is theirs alone, and new rows are noticed in the log", async () => {
  const home = scratch();
  const db = database(home);
  for (let day = 0; day < 6; day++) {
    db.session(`s${day}`, { source: 'telegram', user_id: '42' }).row('user', 'release the package');
    db.shell('npm run build').shell('npm publish --access public').row('assistant', 'Released.');
  }
  const wonted = await openHome({ env: { HOME: home, USERPROFILE: home } });
  expect(await wonted.learn()).toMatchObject({ episodes: 0, otherUsers: ['hermes:telegram:42'] });
  expect(await wonted.forUser('hermes:telegram:42').list()).toMatchObject([{ kind: 'routine' }]);
  expect(await wonted.list()).toEqual([]);
  expect((await wonted.learn()).files).toEqual({ read: 0, unchanged: 1 });
  db.session('mine').row('user', 'hello');
  expect(await wonted.learn()).toMatchObject({ episodes: 1, otherUsers: [] });
});

test('the owner claims their own gateway chats, past and future', async () => {
  const home = scratch();
  const db = database(home);
  const chat = (id, user_id) => db.session(id, { source: 'telegram', user_id }).row('user', id);
  const wonted = await openHome({ env: { HOME: home, USERPROFILE: home } });
  chat('From now on, use pnpm', '42');
  chat('From now on, use tabs', '7');
  await wonted.learn();
  await wonted.config.set('my-ids', 'hermes:telegram:42');
  chat('hello', '42');
  expect(await wonted.learn()).toMatchObject({ episodes: 1, otherUsers: [] });
  expect(await wonted.list()).toMatchObject([{ name: expect.stringContaining('pnpm') }]);
});

test("a gateway user's episodes expire, although they never come back", async () => {
  const db = database()
    .session('a', { source: 'slack', user_id: 'U1' })
    .row('user', 'my diagnosis');
  const home = scratch();
  async function isKeptIn(year, month = 5) {
    const wonted = await openHome({ home, now: () => new Date(Date.UTC(year, month)) });
    await wonted.learn({ paths: [db.path] });
    await wonted.close();
    return holdsText(home, 'diagnosis');
  }
  const kept = [await isKeptIn(2026), await isKeptIn(2029), await isKeptIn(2029, 6)];
  expect(kept).toEqual([true, true, false]);
});

test('reads an export, an older file and a typed skill', async () => {
  const typed =
    '[IMPORTANT: The user has invoked the "ship" skill.]\nBody\n' +
    'The user has provided the following instruction alongside the skill invocation: to staging';
  const messages = [
    { role: 'user', content: typed },
    { role: 'assistant', tool_calls: '[{"name":"terminal","arguments":{"command":"make"}}]' },
    { role: 'tool', tool_call_id: 'late', content: '{"output":"","exit_code":1}' },
  ];
  const { episodes } = await readAll(
    writeJsonLines([
      { id: 'a', source: 'cli', started_at: 1e9, messages },
      { session_id: 'b', platform: 'cli', session_start: '2026-03-02T09:00:00Z', messages },
    ]),
  );
  const expected = { host: 'hermes', start: 'command', request: 'to staging' };
  expect(episodes).toMatchObject([expected, expected]);
  expect(callsOf(episodes[1])).toEqual(['ok skill:ship', 'failed make']);
});

test.each([
  '\n  - 老规矩\n  - "friday ritual"',
  '[老规矩, friday ritual]',
  '老规矩，friday ritual',
])('a skill comes in with its notes and the triggers %j', async (triggers) => {
  const memory = '## Monday\r\nThe sheet moved.\r\n';
  const about = `Writes a digest.\ntriggers: ${triggers}\ntools: [terminal]`;
  const skills = writeFiles(scratch(), {
    'office/digest/SKILL.md': skillFile('digest', about),
    'office/digest/.skill_memory.md': memory,
  });
  const wonted = await openHome();
  await wonted.add([skills]);
  writeFiles(skills, { 'office/digest/.skill_memory.md': `${memory}## Friday\nKeep it short.` });
  expect((await wonted.add([skills])).unchanged).toHaveLength(1);
  expect((await wonted.show('digest')).notes.map(({ text }) => text)).toEqual([
    '## Friday\nKeep it short.',
    '## Monday\nThe sheet moved.',
  ]);
  for (const request of ['按老规矩来', 'time for the friday ritual']) {
    expect((await wonted.recall(request)).decision).toBe('use');
  }
});
