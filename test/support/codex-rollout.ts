import { randomUUID } from 'node:crypto';
import { writeJsonLines } from './history-files.ts';

/** Builds a session as Codex writes it. */
export class CodexRollout {
  records = [];

  constructor({ cwd = '/home/dev/shop', at = '2026-03-02T09:00:00Z', ...meta } = {}) {
    this.time = Date.parse(at);
    this.id = this.newId();
    this.record('session_meta', { id: this.id, timestamp: at, cwd, source: 'cli', ...meta });
  }

  /** A version 7 UUID, which starts with the time. */
  newId() {
    const time = this.time.toString(16).padStart(12, '0');
    return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
  }

  record(type, payload) {
    this.time += 1000;
    this.records.push({ timestamp: new Date(this.time).toISOString(), type, payload });
    return this;
  }

  message(role, text) {
    const content = [{ type: role === 'user' ? 'input_text' : 'output_text', text }];
    return this.record('response_item', { type: 'message', role, content });
  }

  user(text) {
    return this.record('event_msg', { type: 'task_started', turn_id: this.newId() })
      .message('user', text)
      .record('event_msg', { type: 'user_message', message: text });
  }

  reply(text) {
    return this.message('assistant', text);
  }

  call(type, fields, output) {
    const call_id = randomUUID();
    this.record('response_item', { type, call_id, ...fields });
    return this.record('response_item', { type: `${type}_output`, call_id, output });
  }

  tool(name, args, output) {
    return this.call('function_call', { name, arguments: JSON.stringify(args) }, output);
  }

  shell(cmd, output = '', exitCode = 0) {
    return this.tool(
      'exec_command',
      { cmd },
      processOutput(`exited with code ${exitCode}`, output),
    );
  }

  script(input, output) {
    return this.call('custom_tool_call', { name: 'exec', input }, output);
  }

  write(path) {
    return writeJsonLines(this.records, path);
  }
}

export const processOutput = (state, output = '') =>
  `Chunk ID: 1a\nWall time: 0.2 seconds\nProcess ${state}\nOutput:\n${output}`;

export const scriptOutput = (state, ...printed) =>
  [`Script ${state}\nWall time 0.2 seconds\nOutput:\n`, ...printed].map((value) => ({
    type: 'input_text',
    text: typeof value === 'string' ? value : JSON.stringify(value),
  }));
