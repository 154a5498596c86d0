import { expect, test } from 'vitest';
import { CodexRollout, processOutput, scriptOutput } from '../../../test/support/codex-rollout.ts';
import {
  callsOf,
  episodesOf,
  foldersOf,
  readAll,
  writeJsonLines,
} from '../../../test/support/history-files.ts';

const work = () => new CodexRollout().user('check it');
const PATCH = '*** Begin Patch\n*** Update File: /home/dev/shop/a.ts\n*** Add File: b.ts\n';

test('reads each request once, and no text of the host', async () => {
  const episodes = await episodesOf(
    new CodexRollout({ git: { repository_url: 'git@example.com:a/shop.git' } })
      .message('user', '# AGENTS.md instructions for /home/dev/shop')
      .message('user', '<environment_context><cwd>/x</cwd></environment_context>')
      .user('# Context from my IDE setup:\n## Active file: a.ts\n## My request for Codex:\ngo')
      .shell('make')
      .message('user', 'logged only as an item')
      .user('<heartbeat>look again</heartbeat>'),
  );
  expect(episodes).toMatchObject([
    { request: 'go', files: ['a.ts'], workplace: { remote: 'example.com/a/shop' } },
    { request: 'logged only as an item' },
    { request: '', start: 'delegation' },
  ]);
});

test('joins a late result to its command', async () => {
  const [episode] = await episodesOf(
    work()
      .tool('exec_command', { cmd: 'make' }, processOutput('running with session ID 7', 'start'))
      .tool('update_plan', {}, 'Plan updated')
      .tool(
        'write_stdin',
        { session_id: 7 },
        processOutput('exited with code 2', '\x1b[1mno rule'),
      ),
  );
  expect(episode.calls).toMatchObject([{ status: 'failed', output: 'start\nno rule' }]);
});

test('follows a command through scripts and cells', async () => {
  const [episode] = await episodesOf(
    work()
      .script(
        'const r = await tools.exec_command({cmd:"make a:b"}); text(JSON.stringify(r))',
        scriptOutput('completed', { session_id: 7, output: '' }),
      )
      .script(
        'text(await tools.write_stdin({session_id:7}))',
        scriptOutput('running with cell ID 3'),
      )
      .tool(
        'wait',
        { cell_id: '3' },
        scriptOutput('completed', { exit_code: 2, output: 'no rule' }),
      ),
  );
  expect(callsOf(episode)).toEqual(['failed make a:b']);
  expect(episode.calls[0].output).toBe('no rule');
});

test('finds every call in a script', async () => {
  const script = `const patch = ${JSON.stringify(PATCH)}; await tools.apply_patch(patch);
    await Promise.all(['lint', 'test'].map((task) => tools.exec_command({ cmd: 'make ' + task })));
    await tools.mcp__forge__open_pr({ draft: false }); // tools.exec_command({ cmd: 'no' })`;
  const results = [0, 1].map((exit_code) => ({ exit_code, output: '' }));
  const [episode] = await episodesOf(work().script(script, scriptOutput('completed', results)));
  expect(callsOf(episode)).toEqual([
    'ok edit:a.ts; create:b.ts',
    'ok make lint',
    'failed make test',
    'ok tool:mcp__forge__open_pr',
  ]);
});

test("a fork's copied turns stay their parent's, and a subagent's are dropped", async () => {
  const parent = work().shell('make');
  const child = (meta) => {
    const rollout = new CodexRollout({ at: '2026-03-09T09:00:00Z', ...meta });
    rollout.records.push(...parent.records);
    return episodesOf(rollout.user('more'));
  };
  const [{ id, session }] = await episodesOf(parent);
  expect(await child({ forked_from_id: parent.id })).toMatchObject([{ id, session }, {}]);
  const source = { subagent: { thread_spawn: { parent_thread_id: parent.id } } };
  expect(await child({ source })).toMatchObject([{ start: 'delegation', session }]);
});

test('reads the old form', async () => {
  const output = JSON.stringify({ output: 'no rule', metadata: { exit_code: 2 } });
  const path = writeJsonLines([
    { id: 's', timestamp: '2025-08-01T09:00:00Z', instructions: null },
    { role: 'user', content: '<environment_context><cwd>/srv/a</cwd></environment_context>' },
    { role: 'user', content: 'build' },
    { type: 'function_call', name: 'shell', arguments: '{"command":["bash","-lc","make"]}' },
    { type: 'function_call_output', output },
  ]);
  const [episode] = (await readAll(path)).episodes;
  expect(episode).toMatchObject({
    at: '2025-08-01T09:00:00.000Z',
    workplace: { folder: '/srv/a' },
  });
  expect(callsOf(episode)).toEqual(['failed make']);
});

test('places a command in its workdir, whether called directly or from a script', async () => {
  const [episode] = await episodesOf(
    work()
      .tool('exec_command', { cmd: 'make', workdir: '/home/dev/shop' }, '')
      .tool('shell', { command: ['bash', '-lc', 'cd src && ls'], workdir: 'web' }, '')
      .script('await tools.exec_command({ cmd: "make", workdir: "/home/dev/shop/api" })', '')
      .shell('make'),
  );
  expect(foldersOf(episode)).toEqual([undefined, 'web/src', 'api', undefined]);
});
