import type { Entry } from '../../episode/entry.ts';
import { standInOfHost } from '../../episode/stand-in.ts';
import type { HistoryFormat, Memory } from '../format.ts';
import { offersIn } from '../injected.ts';
import { argumentsOf, type JsonObject, objectOf, objectsOf, stringOf, textOf } from '../json.ts';
import { callEntries, type Result, requestEntries, resultEntries } from '../session.ts';
import { readerOf } from '../tool-table.ts';
import { usageEntries } from '../usage.ts';

export const usesOf = readerOf({
  shell: /bash/,
  read: /read/,
  search: /grep|find|ls/,
  edit: /edit/,
  create: /write/,
});

/** A typed `/skill:name` is logged as the skill's text, followed by the arguments. */
const SKILL_OPENING = /^<skill name="([^"]+)" location="/;
const EXIT_LINE = /Command exited with code \d+$/m;

export const format: HistoryFormat = {
  recognizes(value) {
    const { type, id, cwd } = objectOf(value);
    return type === 'session' && typeof id === 'string' && typeof cwd === 'string';
  },
  translator: (memory) => ({ translate: (record) => translate(objectOf(record), memory) }),
};

function translate(record: JsonObject, memory: Memory): Entry[] {
  if (record.type === 'session') {
    Object.assign(memory, { id: stringOf(record.id), folder: stringOf(record.cwd) });
  }
  if (record.type === 'custom_message') return offersIn(textOf(record.content));
  if (record.type !== 'message') return [];

  const message = objectOf(record.message);
  switch (message.role) {
    case 'user':
      return userEntries(textOf(message.content), message.timestamp ?? record.timestamp, memory);
    case 'assistant':
      return [...assistantEntries(message), ...usageOf(message)];
    case 'toolResult':
      return resultEntries(stringOf(message.toolCallId), resultOf(message));
    case 'bashExecution':
      return userShellEntries(message);
    default:
      return offersIn(textOf(message.content));
  }
}

/** A fork keeps the times of the messages that it copies, and early versions have no ids. */
function userEntries(message: string, time: unknown, { id, folder }: Memory): Entry[] {
  const command = SKILL_OPENING.exec(message)?.[1];
  const text = command ? message.split('\n</skill>').slice(1).join('') : message;
  const session = { id: stringOf(id), folder: stringOf(folder) || standInOfHost('pi') };
  return requestEntries(session, { key: String(time), text, time, command });
}

function usageOf({ usage, timestamp }: JsonObject): Entry[] {
  const { input, cacheWrite, output } = objectOf(usage);
  return usageEntries(timestamp, [input, cacheWrite, output]);
}

function assistantEntries({ content, stopReason }: JsonObject): Entry[] {
  const calls = objectsOf(content)
    .filter((block) => block.type === 'toolCall')
    .map((call): Entry => {
      const uses = usesOf(stringOf(call.name), argumentsOf(call.arguments));
      return { kind: 'call', id: stringOf(call.id), uses };
    });
  const reply: Entry = { kind: 'reply', text: textOf(content) };
  // The calls of a message that was cut short never run.
  if (stopReason === 'aborted') return [reply, { kind: 'interrupt' }];
  return stopReason === 'error' ? [reply] : [reply, ...calls];
}

function resultOf({ content, isError }: JsonObject): Result {
  const output = textOf(content);
  if (!isError) return { status: 'ok', output };
  if (/(?:Command|Operation) aborted$/.test(output)) return { status: 'unknown', output: '' };
  return { status: 'failed', output: output.replace(EXIT_LINE, '') };
}

function userShellEntries({ command, output, exitCode }: JsonObject): Entry[] {
  const verdict = exitCode === 0 ? 'ok' : 'failed';
  return callEntries('user-shell', usesOf('bash', { command }), {
    status: typeof exitCode === 'number' ? verdict : 'unknown',
    output: stringOf(output),
  });
}
