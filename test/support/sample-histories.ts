import { chatGpt, claudeChat } from './chat-exports.ts';
import { ClaudeTranscript } from './claude-transcript.ts';
import { CodexRollout } from './codex-rollout.ts';

// The same four requests, each with a command that fails and a reply, in every format of text.

export const REQUESTS = ['build', '不对，用 just', 'thanks', 'build again'];
const [COMMAND, OUTPUT, REPLY, FOLDER] = [{ command: 'make' }, 'no rule', '好', '/srv/shop'];
const START = Date.UTC(2026, 2, 2);

const claude = new ClaudeTranscript();
const codex = new CodexRollout();
for (const text of REQUESTS) {
  claude.user(text).bash('make', OUTPUT, 2).command('ship').reply(REPLY);
  codex.user(text).shell('make', OUTPUT, 2).reply(REPLY);
}

const messages = REQUESTS.flatMap((content, at) => {
  const call = { id: `c${at}`, function: { name: 'terminal', arguments: JSON.stringify(COMMAND) } };
  return [
    { role: 'user', content },
    { role: 'assistant', content: null, tool_calls: [call] },
    { role: 'tool', tool_call_id: call.id, content: OUTPUT },
    { role: 'assistant', content: REPLY },
  ];
});

const pi = REQUESTS.flatMap((content, at) => [
  { role: 'user', content, timestamp: START + at },
  {
    role: 'assistant',
    content: [{ type: 'toolCall', id: `c${at}`, name: 'bash', arguments: COMMAND }],
  },
  { role: 'toolResult', toolCallId: `c${at}`, content: [{ text: OUTPUT }], isError: true },
]).map((message) => ({ type: 'message', message }));

const cursor = REQUESTS.flatMap((text) => [
  { role: 'user', message: { content: [{ text: `<user_query>\n${text}\n</user_query>` }] } },
  {
    role: 'assistant',
    message: { content: [{ type: 'tool_use', name: 'Shell', input: COMMAND }] },
  },
]);

const gemini = REQUESTS.flatMap((text, at) => {
  const result = [{ functionResponse: { response: { output: OUTPUT } } }];
  const call = { id: `c${at}`, name: 'run_shell_command', args: COMMAND, status: 'error', result };
  return [
    { id: `u${at}`, type: 'user', content: [{ text }] },
    { id: `g${at}`, type: 'gemini', content: REPLY, toolCalls: [call] },
  ];
});

const openCode = REQUESTS.flatMap((text, at) => {
  const time = { created: START + at };
  const state = { status: 'completed', input: COMMAND, output: OUTPUT, metadata: { exit: 2 } };
  return [
    { info: { id: `msg_u${at}`, role: 'user', time }, parts: [{ type: 'text', text }] },
    {
      info: { id: `msg_a${at}`, role: 'assistant', time },
      parts: [{ type: 'tool', tool: 'bash', callID: `c${at}`, state }],
    },
  ];
});

const atif = REQUESTS.flatMap((message, at) => [
  { source: 'user', message },
  {
    source: 'agent',
    tool_calls: [{ tool_call_id: `c${at}`, function_name: 'bash', arguments: COMMAND }],
    observation: { results: [{ content: OUTPUT }] },
  },
]);

const turns = REQUESTS.flatMap((text) => [text, REPLY]);

/** The records of each format, which are saved one on a line. */
export const SAMPLE_HISTORIES = {
  'Claude Code': claude.records,
  Codex: codex.records,
  'Gemini CLI': [{ sessionId: 's', projectHash: 'h' }, ...gemini],
  pi: [{ type: 'session', id: 's', cwd: FOLDER }, ...pi],
  Cursor: cursor,
  Hermes: [{ id: 's', source: 'cli', started_at: START / 1000, cwd: FOLDER, messages }],
  OpenCode: [
    { info: { id: 'ses_a', directory: FOLDER, time: { created: START } }, messages: openCode },
  ],
  ATIF: [{ schema_version: 'ATIF-v1.6', agent: { name: 'any' }, steps: atif }],
  'a message on each line': messages,
  'a conversation on each line': [
    { messages: messages.slice(0, 8) },
    { messages: messages.slice(8) },
  ],
  ChatGPT: [[chatGpt(2, turns)]],
  Claude: [[claudeChat(2, turns)]],
};
