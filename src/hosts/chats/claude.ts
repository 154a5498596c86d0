import type { Entry } from '../../episode/entry.ts';
import { isProseFile } from '../../episode/outline/document.ts';
import type { HistoryFormat } from '../format.ts';
import { type JsonObject, objectOf, objectsOf, stringOf, textOf } from '../json.ts';
import { requestEntries } from '../session.ts';
import { branchTo, documentEntry } from './thread.ts';

/** The text of each prose artifact or file of a conversation, by its id or path. */
type Artifacts = Map<string, string>;

const NO_PARENT = '00000000-0000-4000-8000-000000000000';

export const format: HistoryFormat = {
  recognizes: (record) => Array.isArray(objectOf(record).chat_messages),
  translator: () => ({ translate: (record) => translate(objectOf(record)) }),
};

function translate({ uuid, chat_messages, created_at }: JsonObject): Entry[] {
  if (!Array.isArray(chat_messages)) throw new Error('a conversation has no "chat_messages"');
  const session = { id: `claude-chat:${uuid ?? created_at}` };
  const artifacts: Artifacts = new Map();

  const entries = keptBranch(objectsOf(chat_messages)).flatMap((message): Entry[] => {
    const blocks = objectsOf(message.content);
    // Where there are blocks, `text` also holds the thinking and a notice for each tool call.
    const said = blocks.filter(({ type }) => type === 'text');
    const text = blocks.length > 0 ? textOf(said) : stringOf(message.text);
    if (message.sender === 'human') {
      const time = message.created_at ?? created_at;
      return requestEntries(session, { key: stringOf(message.uuid), text, time });
    }
    const calls = blocks.filter(({ type }) => type === 'tool_use');
    const written = calls.flatMap(({ input }) => artifactAfter(objectOf(input), artifacts) ?? []);
    return [...written.map(documentEntry), { kind: 'reply', text }];
  });
  return [...entries, { kind: 'end' }];
}

/** An export does not say which branch was open, so it is the latest. */
function keptBranch(messages: JsonObject[]): JsonObject[] {
  // Older exports name no parents.
  if (!messages.some((message) => message.parent_message_uuid)) return messages;
  const byId = new Map(messages.map((message) => [message.uuid, message]));
  const before = new Map(messages.map((message, at) => [message, messages[at - 1]]));
  const timeOf = ({ created_at }: JsonObject) => Date.parse(stringOf(created_at)) || 0;
  const last = messages.toSorted((a, b) => timeOf(a) - timeOf(b)).at(-1);
  return branchTo(last, (message) => {
    const parent = message.parent_message_uuid;
    return parent === NO_PARENT ? undefined : (byId.get(parent) ?? before.get(message));
  });
}

function artifactAfter(input: JsonObject, artifacts: Artifacts): string | undefined {
  const key = stringOf(input.id ?? input.path);
  const earlier = artifacts.get(key);
  const isProse = input.type === 'text/markdown' || isProseFile(stringOf(input.path));
  if (earlier === undefined && !isProse) return undefined;
  const old = stringOf(input.old_str);
  const text = old
    ? earlier?.replace(old, () => stringOf(input.new_str))
    : stringOf(input.content ?? input.file_text);
  if (text) artifacts.set(key, text);
  return text || undefined;
}
