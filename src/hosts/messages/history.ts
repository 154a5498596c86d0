import type { Entry } from '../../episode/entry.ts';
import { contentId } from '../../text/hash.ts';
import type { HistoryFormat, Memory } from '../format.ts';
import { type JsonObject, objectOf } from '../json.ts';
import { entriesOfConversation } from './conversation.ts';
import { entriesOfMessage, isMessage } from './message.ts';

export const format: HistoryFormat = {
  recognizes: (record) =>
    isMessage(record) ||
    conversationsIn(record).some((value) => hasMessages(objectOf(value).messages)),
  translator: (memory, path) => ({
    translate(record, line) {
      if (isMessage(record)) return entriesOfLine(record, line, memory, path);
      return conversationsIn(record).flatMap((conversation, index) =>
        entriesOfConversation(conversation, { place: `${line} ${index}` }),
      );
    },
  }),
};

/** A record is a conversation, a bare list of messages, or a list of either. */
function conversationsIn(record: unknown): unknown[] {
  const values = Array.isArray(record) && !hasMessages(record) ? record : [record];
  return values.map((value) => (Array.isArray(value) ? { messages: value } : value));
}

const hasMessages = (value: unknown) => Array.isArray(value) && value.some(isMessage);

/** With one message on each line, the file is the session, and what follows is not known yet. */
function entriesOfLine(message: JsonObject, line: number, memory: Memory, path: string): Entry[] {
  return entriesOfMessage(message).map((entry) => {
    if (entry.kind !== 'request') return entry;
    const session = String(memory.session ?? contentId(path, entry.text));
    memory.session = session;
    return { ...entry, key: `${session} ${line} ${entry.text}`, session, start: 'typed' };
  });
}
