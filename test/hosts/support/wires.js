// Each wire format turns a call, or none for the closing words, into the events of a reply.
import { randomUUID } from 'node:crypto';

export const REPLY = 'Done.';

function anthropic(call) {
  const usage = { input_tokens: 10, output_tokens: 1 };
  const message = {
    id: `msg_${randomUUID()}`,
    role: 'assistant',
    model: 'mock',
    content: [],
    usage,
  };
  const block = call
    ? { type: 'tool_use', id: `toolu_${randomUUID()}`, name: call.name, input: {} }
    : { type: 'text', text: '' };
  const delta = call
    ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
    : { type: 'text_delta', text: REPLY };
  return [
    { type: 'message_start', message: { type: 'message', ...message } },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

function openaiResponses(call) {
  const response = { id: `resp_${randomUUID()}` };
  const item = call
    ? { type: 'custom_tool_call', call_id: randomUUID(), ...call }
    : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: REPLY }] };
  return [
    { type: 'response.created', response },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response },
  ];
}

function openaiChat(call) {
  const chunk = { id: randomUUID(), object: 'chat.completion.chunk', model: 'mock' };
  const delta = call
    ? { tool_calls: [{ index: 0, id: randomUUID(), type: 'function', function: called(call) }] }
    : { content: REPLY };
  return [
    { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: call ? 'tool_calls' : 'stop' }] },
  ];
}

function gemini(call) {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: REPLY };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
}

const called = ({ name, input }) => ({ name, arguments: JSON.stringify(input) });

/** By the end of the address that a host posts to. */
export const WIRES = {
  '/messages': anthropic,
  '/responses': openaiResponses,
  '/chat/completions': openaiChat,
  ':streamGenerateContent': gemini,
};
