import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chatGpt, claudeChat, zipOf } from '../../../test/support/chat-exports.ts';
import { weeklyReport } from '../../../test/support/documents.ts';
import { openHome, writeFiles } from '../../../test/support/library.ts';
import { scratch } from '../../../test/support/scratch.ts';
import { readHistory } from '../read-history.ts';
import { listItems } from './list-items.ts';

async function read(content) {
  const saved = Array.isArray(content) ? JSON.stringify(content) : content;
  const [episodes, causes] = [[], []];
  for await (const batch of readHistory(join(writeFiles(scratch(), { saved }), 'saved'))) {
    episodes.push(...batch.episodes);
    causes.push(...batch.problems.map(({ cause }) => cause));
  }
  return { episodes, causes, turns: episodes.map((it) => [it.request, it.reply]) };
}

const headingsOf = ({ document }) => document.sections.map(({ heading }) => heading);

test("follows the branch of ChatGPT's tree that was kept", async () => {
  const chat = chatGpt(1, [
    'name a colour',
    'Teal.\ue200cite\ue202turn0\ue201',
    'thanks',
    'Any time.',
  ]);
  const retry = chatGpt(2, ['', 'Mauve.']).mapping['gpt-2-1'];
  chat.mapping[retry.id] = { ...retry, parent: 'gpt-1-0' };
  const { episodes, turns } = await read([chat]);
  expect(turns).toEqual([
    ['name a colour', 'Teal.'],
    ['thanks', 'Any time.'],
  ]);
  expect(episodes[0]).toMatchObject({
    host: 'chatgpt',
    at: '2026-03-01T12:00:00.000Z',
    outcome: 'accepted',
  });
});

test('leaves out what ChatGPT hid or sent to a tool, and reads a canvas', async () => {
  const author = { role: 'assistant' };
  const canvas = JSON.stringify({ name: 'Report', type: 'document', content: weeklyReport(0) });
  const chat = chatGpt(1, [
    {
      content: { content_type: 'text', parts: ['I am a vet'] },
      metadata: { is_visually_hidden_from_conversation: true },
    },
    {
      author: { role: 'user' },
      content: { content_type: 'multimodal_text', parts: [{}, 'write it'] },
    },
    {
      author,
      recipient: 'canmore.create_textdoc',
      content: { content_type: 'code', text: canvas },
    },
    'It is in the canvas.',
    { author, recipient: 'bio', content: { content_type: 'text', parts: ['Likes reports'] } },
  ]);
  const { episodes, turns } = await read([chat]);
  expect(turns).toEqual([['write it', 'It is in the canvas.']]);
  expect(headingsOf(episodes[0])).toContain('Risks');
});

test("takes Claude's latest branch, and keeps an artifact up to date", async () => {
  const artifact = (input) => [
    { type: 'tool_use', name: 'artifacts', input: { id: 'r', ...input } },
  ];
  const chat = claudeChat(1, [
    'write it',
    artifact({ command: 'create', type: 'text/markdown', content: weeklyReport(0) }),
    'a question that was edited',
    'An answer that was dropped.',
    'rename the risks',
    artifact({ command: 'update', old_str: '## Risks', new_str: '## Blockers' }),
  ]);
  chat.chat_messages[4].parent_message_uuid = 'claude-1-1';
  const { episodes } = await read([chat]);
  expect(episodes.map(({ request }) => request)).toEqual(['write it', 'rename the risks']);
  expect(headingsOf(episodes[1])).toContain('Blockers');
});

test('loses no turn to a missing parent, and no date to milliseconds', async () => {
  const claude = claudeChat(1, ['one', 'One.', 'two', 'Two.']);
  claude.chat_messages[2].parent_message_uuid = null;
  expect((await read([claude])).turns).toHaveLength(2);
  const gpt = chatGpt(1, ['one', 'One.']);
  gpt.mapping['gpt-1-0'].message.create_time *= 1000;
  expect((await read([gpt])).episodes[0].at).toBe('2026-03-01T12:00:00.000Z');
});

const PARTS = [1, 2].map((day) => JSON.stringify([chatGpt(day, [`question ${day}`, 'Answer.'])]));
const EXPORT = {
  'conversations-000.json': PARTS[0],
  'conversations-001.json': PARTS[1],
  'user.json': '{"id":"user-1"}',
};

test('reads an export in parts, zipped or unpacked, and counts it once', async () => {
  const wonted = await openHome();
  const zip = join(writeFiles(scratch(), { 'export.zip': zipOf(EXPORT) }), 'export.zip');
  expect(await wonted.learn({ paths: [zip] })).toMatchObject({ episodes: 2, problems: [] });
  const again = await wonted.learn({ paths: [writeFiles(scratch(), EXPORT)] });
  expect(again).toMatchObject({ files: { read: 2 }, episodes: 0, problems: [] });
});

test('names what is wrong with an export, and keeps what came before', async () => {
  const cut = await read(`${PARTS[0].slice(0, -1)},${PARTS[1].slice(1, 200)}`);
  expect(cut).toMatchObject({
    turns: [['question 1', 'Answer.']],
    causes: [expect.stringMatching('cut off')],
  });
  const broken = await read(`${PARTS[0].slice(0, -1)},{oops},${PARTS[1].slice(1)}`);
  expect(broken.causes).toEqual(['conversation 2 is not valid JSON']);
  expect(broken.turns).toHaveLength(2);
  expect((await read('[{"chat_messages": [oops]}]')).causes).toContain(
    'not a history in any format that Wonted knows (conversation 1 is not valid JSON)',
  );
  expect((await read(zipOf({ 'a.txt': 'a' }))).causes.join()).toMatch('no conversations.json');
  expect((await read(zipOf(EXPORT).subarray(0, 99))).causes.join()).toMatch('cannot be opened');
});

test('finds the items of any list, wherever its chunks end', async () => {
  const lists = fc.array(fc.dictionary(fc.string(), fc.jsonValue()));
  const property = fc.asyncProperty(lists, fc.integer({ min: 1, max: 9 }), async (list, size) => {
    const bytes = Buffer.from(JSON.stringify(list));
    const chunks = [];
    for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
    const items = [];
    for await (const item of listItems(chunks)) items.push(item.toString());
    expect(items).toEqual(list.map((item) => JSON.stringify(item)));
  });
  await fc.assert(property, { seed: 3, numRuns: 60 });
});
