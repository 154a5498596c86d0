import { randomUUID } from 'node:crypto';
import { writeJsonLines } from './history-files.ts';

/** Builds a session as Claude Code writes it. */
export class ClaudeTranscript {
  records = [];

  constructor({
    cwd = '/home/dev/shop',
    session = randomUUID(),
    at = '2026-03-02T09:00:00Z',
  } = {}) {
    this.fields = { isSidechain: false, cwd, sessionId: session };
    this.time = Date.parse(at);
  }

  record(type, fields) {
    this.time += 1000;
    const timestamp = new Date(this.time).toISOString();
    this.records.push({ ...this.fields, type, uuid: randomUUID(), timestamp, ...fields });
    return this;
  }

  user(content, fields = {}) {
    return this.record('user', { message: { role: 'user', content }, ...fields });
  }

  command(name, args = '') {
    return this.user(`<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`);
  }

  reply(text) {
    const content = [{ type: 'text', text }];
    return this.record('assistant', { message: { role: 'assistant', content } });
  }

  tool(name, input, output = '', isError = false) {
    const id = randomUUID();
    const content = [{ type: 'tool_use', id, name, input }];
    this.record('assistant', { message: { role: 'assistant', content } });
    const result = { type: 'tool_result', tool_use_id: id, content: output, is_error: isError };
    return this.user([result], { toolUseResult: { stdout: output } });
  }

  bash(command, output = '', exitCode = 0) {
    const printed = exitCode ? `Exit code ${exitCode}\n${output}` : output;
    return this.tool('Bash', { command }, printed, exitCode !== 0);
  }

  refused(name, input, said) {
    const refusal = "The user doesn't want to proceed with this tool use.";
    if (said) return this.tool(name, input, `${refusal} To proceed, the user said:\n${said}`, true);
    return this.tool(name, input, refusal, true).user('[Request interrupted by user for tool use]');
  }

  write(path) {
    return writeJsonLines(this.records, path);
  }
}
