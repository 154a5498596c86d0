import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ClaudeTranscript } from '../../test/support/claude-transcript.ts';
import { CodexRollout } from '../../test/support/codex-rollout.ts';
import { callsOf, jsonLines, readAll, writeHistory } from '../../test/support/history-files.ts';
import { openHome, writeFiles } from '../../test/support/library.ts';
import { scratch } from '../../test/support/scratch.ts';
import { findHistoryFiles } from './find-history.ts';
import { withoutInjected } from './injected.ts';

// One piece of work, as each host would record it.

const OFFER = '<wonted>\n<skill name="build">Run make.</skill>\n</wonted>';
const BRIEFING = '<wonted-briefing><skill name="other"></skill></wonted-briefing>';
const [COMMAND, FILE] = ['make all', '/srv/shop/src/a.c'];
const PATCH = `*** Update File: ${FILE}`;

const claude = new ClaudeTranscript({ cwd: '/srv/shop' })
  .user(BRIEFING)
  .user('build')
  .record('attachment', { attachment: { type: 'hook_additional_context', content: [OFFER] } })
  .tool('mcp__wonted__recall', { request: 'build' })
  .tool('mcp__wonted__read_skill', { name: 'ship' })
  .bash(COMMAND)
  .tool('Edit', { file_path: FILE }).records;

const codex = new CodexRollout({ cwd: '/srv/shop' })
  .message('developer', BRIEFING)
  .user('build')
  .message('developer', OFFER)
  .tool('mcp__wonted__read_skill', { name: 'ship' }, 'Steps')
  .shell(COMMAND)
  .tool('apply_patch', { input: PATCH }, 'Done').records;

const piCall = (name, args) => [
  { role: 'assistant', content: [{ type: 'toolCall', id: name, name, arguments: args }] },
  { role: 'toolResult', toolCallId: name, content: [], isError: false },
];
const pi = [
  { type: 'session', id: 's', cwd: '/srv/shop' },
  { type: 'message', message: { role: 'user', content: `${BRIEFING}build`, timestamp: 1e12 } },
  { type: 'custom_message', content: OFFER },
  ...[
    ...piCall('read', { path: '/skills/ship/SKILL.md' }),
    ...piCall('bash', { command: COMMAND }),
    ...piCall('edit', { path: FILE }),
  ].map((message) => ({ type: 'message', message })),
];

const cursorCall = (name, input) => ({
  role: 'assistant',
  message: { content: [{ type: 'tool_use', name, input }] },
});
const cursor = [
  { role: 'user', message: { content: [{ text: `<user_query>\nbuild\n</user_query>${OFFER}` }] } },
  cursorCall('TodoWrite', {}),
  cursorCall('CallMcpTool', {
    server: 'wonted',
    toolName: 'read_skill',
    arguments: { name: 'ship' },
  }),
  cursorCall('Shell', { command: COMMAND }),
  cursorCall('StrReplace', { path: FILE }),
];

const atifCall = (name, args) => ({
  source: 'agent',
  tool_calls: [{ tool_call_id: name, function_name: name, arguments: args }],
  observation: { results: [{ content: 'done' }] },
});
const atif = {
  schema_version: 'ATIF-v1.6',
  agent: { name: 'gemini-cli', extra: { cwd: '/srv/shop' } },
  steps: [
    { source: 'user', message: 'copied', is_copied_context: true },
    { source: 'user', message: `build\n\n${OFFER}` },
    atifCall('mcp_wonted_read_skill', { name: 'ship' }),
    atifCall('run_shell_command', { command: COMMAND }),
    atifCall('replace', { file_path: FILE }),
  ],
};

const HISTORIES = [
  ['claude-code', '.claude/projects/shop/a.jsonl', claude],
  ['codex', '.codex/sessions/a.jsonl', codex],
  ['pi', '.pi/agent/sessions/shop/a.jsonl', pi],
  ['cursor', '.cursor/projects/srv-shop/agent-transcripts/a/a.jsonl', cursor],
  ['atif', 'trajectory.json', [atif]],
];

/** A Zstandard frame with one block that is stored as it is. Node 20 cannot compress. */
function zstandard(text) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, 0, 0, 0]);
  header.writeUIntLE(Buffer.byteLength(text) * 8 + 1, 6, 3);
  return Buffer.concat([header, Buffer.from(text)]);
}

test.each(HISTORIES)(
  '%s gives the same actions, however it is saved',
  async (host, name, records) => {
    const lines = jsonLines(records);
    const array = JSON.stringify(records, null, 2);
    const windows = `\ufeff${lines.replaceAll('\n', '\r\n')}`;
    for (const content of [lines, windows, array, JSON.stringify(records), zstandard(lines)]) {
      const { episodes, problems } = await readAll(
        join(writeFiles(scratch(), { [name]: content }), name),
      );
      expect(problems).toEqual([]);
      expect(episodes).toMatchObject([{ host, request: 'build', guidedBy: ['build', 'ship'] }]);
      const status = host === 'cursor' ? 'unknown' : 'ok';
      const actions = ['skill:ship', COMMAND, 'edit:src/a.c'];
      expect(callsOf(episodes[0])).toEqual(actions.map((action) => `${status} ${action}`));
    }
  },
);

test("every host's history is found with no path, and nothing beside it", async () => {
  const exported = { info: { id: 'ses_a', time: { created: 1 } }, messages: [] };
  const home = writeFiles(scratch(), {
    ...Object.fromEntries(HISTORIES.map(([, name, records]) => [name, jsonLines(records)])),
    '.gemini/tmp/shop/chats/a.jsonl': '{"sessionId":"s","projectHash":"h"}\n',
    '.gemini/tmp/shop/logs.json': '[]',
    '.hermes/sessions/session_a.json': '{"session_id":"a","session_start":"","messages":[]}',
    '.hermes/sessions/sessions.json': '{}',
    '.local/share/opencode/storage/session/shop/ses_a.json': JSON.stringify(exported.info),
  });
  const wonted = await openHome({ env: { HOME: home, USERPROFILE: home } });
  expect(await wonted.learn()).toMatchObject({ files: { read: 7 }, episodes: 4, problems: [] });
});

test('a plain rollout wins over its compressed twin, and a cut one is named', async () => {
  const packed = zstandard(jsonLines(codex));
  const root = writeFiles(scratch(), {
    'a.jsonl': '{}',
    'a.jsonl.zst': packed,
    'b.jsonl.zst': packed,
  });
  const found = findHistoryFiles([root]).files.map(({ path }) => path);
  expect(found.sort()).toEqual([join(root, 'a.jsonl'), join(root, 'b.jsonl.zst')]);
  const { problems } = await readAll(writeHistory(packed.subarray(0, -9)));
  expect(problems).toMatchObject([{ cause: expect.stringContaining('cannot be unpacked') }]);
});

test('a file that fails is named once, until it changes or is asked for', async () => {
  const root = writeFiles(scratch(), { 'a.json': '{\n"name": "shop"\n}' });
  const wonted = await openHome();
  const causes = async (path) =>
    (await wonted.learn({ paths: [path] })).problems.map(({ cause }) => cause);
  const unknown = [expect.stringContaining('not a history')];
  expect(await causes(root)).toEqual(unknown);
  expect(await causes(root)).toEqual([]);
  expect(await causes(join(root, 'a.json'))).toEqual(unknown);
  writeFiles(root, { 'a.json': jsonLines(pi) });
  expect((await wonted.learn({ paths: [root] })).episodes).toBe(1);
});

test('whatever was typed around injected text is kept, and only that', () => {
  const typed = fc
    .array(fc.constantFrom('a', '<', '好', '\n', '<wonted>'))
    .map((all) => all.join(''));
  fc.assert(
    fc.property(typed, typed, (before, after) => {
      expect(withoutInjected(BRIEFING + before + OFFER + after)).toBe(before + after);
    }),
  );
});

test("a pitfall that pi's extension added to a command's output is an offer, and no output", async () => {
  const [call, result] = piCall('bash', { command: COMMAND });
  const content = [{ text: 'no rule\nCommand exited with code 2' }, { text: OFFER }];
  const messages = [call, { ...result, content, isError: true }];
  const log = [...pi.slice(0, 2), ...messages.map((message) => ({ type: 'message', message }))];
  const { episodes } = await readAll(writeHistory(jsonLines(log)));

  expect(episodes).toMatchObject([{ guidedBy: ['build'], calls: [{ output: 'no rule' }] }]);
});
