import { expect, test } from 'vitest';
import { callsOf, jsonLines, readAll, writeHistory } from '../../../test/support/history-files.ts';
import { episodesOfConversation } from './conversation.ts';

const request = { role: 'user', content: 'refund it' };
const call = { name: 'refund', arguments: '{"order":7}' };
const chat = [
  { role: 'system', content: 'Be brief.' },
  request,
  { role: 'assistant', content: null, tool_calls: [{ id: 'a', function: call }] },
  { role: 'tool', tool_call_id: 'a', content: 'Error: too late' },
];
const responses = [
  request,
  { type: 'function_call', call_id: 'a', ...call },
  { type: 'function_call_output', call_id: 'a', output: '{"error": "too late"}' },
];
const anthropic = [
  request,
  {
    role: 'assistant',
    content: [{ type: 'tool_use', id: 'a', name: 'refund', input: { order: 7 } }],
  },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', is_error: true }] },
];
const LAYOUTS = [
  (messages) => jsonLines(messages),
  (messages) => jsonLines([{ messages }]),
  (messages) => JSON.stringify(messages),
  (messages) => JSON.stringify({ messages }, null, 2),
  (messages) => `\ufeff${JSON.stringify([{ messages }], null, 2)}`,
];

test.each([[chat], [responses], [anthropic]])('reads form %# in every layout', async (messages) => {
  for (const layout of LAYOUTS) {
    const { episodes, problems } = await readAll(writeHistory(layout(messages)));
    const calls = [{ status: 'failed', actions: [{ name: 'refund', args: { order: 7 } }] }];
    expect(episodes).toMatchObject([{ request: 'refund it', calls }]);
    expect(problems).toEqual([]);
  }
});

test('each line is a session, with its own verdict or problem', async () => {
  const lines = [true, true, 'yes', false].map((success) => ({ messages: chat, success }));
  const { episodes, problems } = await readAll(writeHistory(jsonLines(lines)));
  expect(episodes.map(({ outcome }) => outcome)).toEqual(['accepted', 'accepted', 'failed']);
  expect(new Set(episodes.flatMap(({ id, session }) => [id, session])).size).toBe(6);
  expect(problems).toMatchObject([{ line: 3, cause: '"success" must be true or false' }]);
});

test('only a tool that is named like a shell is split', () => {
  const tool_calls = ['bash', 'robot'].map((name) => ({ name, arguments: { command: 'a && b' } }));
  const [episode] = episodesOfConversation({
    messages: [request, { role: 'assistant', tool_calls }],
  });
  expect(callsOf(episode)).toEqual(['unknown a; b', 'unknown tool:robot']);
});

test('a conversation that is recorded again as it grows keeps its ids', () => {
  const [before] = episodesOfConversation({ id: 'c', messages: [request] });
  const [after] = episodesOfConversation({ id: 'c', messages: [...chat, request] });
  expect([after.id, after.session]).toEqual([before.id, before.session]);
});

test.each([
  [undefined, '"messages" must be a list'],
  [{ messages: [request, 'hi'] }, 'message 2 must be'],
  [{ messages: [{ role: 'human', content: 'hi' }] }, '"role" must be one of'],
  [{ messages: chat, at: 'soon' }, '"at" must be an ISO time'],
])('names what is malformed in case %#', (conversation, cause) => {
  expect(() => episodesOfConversation(conversation)).toThrow(cause);
});

test.each([1772409600, 1772409600000, '2026-03-02T00:00:00Z'])('reads the time %j', async (at) => {
  const messages = [{ role: 'user', content: 'build' }];
  const { episodes } = await readAll(writeHistory(jsonLines([{ messages, at }])));
  expect(episodes).toMatchObject([{ at: '2026-03-02T00:00:00.000Z' }]);
});
