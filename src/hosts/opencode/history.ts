import type { Entry } from '../../episode/entry.ts';
import { standInOfHost } from '../../episode/stand-in.ts';
import type { HistoryFormat } from '../format.ts';
import { offersIn } from '../injected.ts';
import { type JsonObject, objectOf, objectsOf, stringOf, textOf } from '../json.ts';
import { requestEntries, type Session, sessionEntries } from '../session.ts';
import { type Export, fromDatabase, fromFolders, listSessions } from './storage.ts';
import { entriesOfCall } from './tools.ts';

export const format: HistoryFormat = {
  recognizes: (record) => isSession(record) || isSession(objectOf(record).info),
  translator: (_, path) => ({
    translate(value) {
      const record = objectOf(value);
      if (isSession(record)) return entriesOf(fromFolders(record, path));
      return entriesOf({ info: objectOf(record.info), messages: objectsOf(record.messages) });
    },
  }),
  database: {
    tables: ['session', 'message', 'part'],
    sessions: listSessions,
    entries: (query, id) => entriesOf(fromDatabase(query, id)),
  },
};

function isSession(value: unknown): boolean {
  const { id, time } = objectOf(value);
  return stringOf(id).startsWith('ses_') && 'created' in objectOf(time);
}

function entriesOf({ info, messages }: Export): Entry[] {
  const session = {
    id: stringOf(info.parentID ?? info.id),
    folder: stringOf(info.directory) || standInOfHost('opencode'),
    isDelegated: Boolean(info.parentID),
  };
  const entries = messages.flatMap((message) => {
    const [about, parts] = [objectOf(message.info), objectsOf(message.parts)];
    return about.role === 'user' ? userEntries(about, parts, session) : agentEntries(about, parts);
  });
  return sessionEntries(session, entries, timeOf(objectOf(messages[0]?.info)));
}

/** A fork gives its copies new ids, but keeps their times. */
function userEntries(about: JsonObject, parts: JsonObject[], session: Session): Entry[] {
  const texts = parts.filter(({ type }) => type === 'text');
  const text = textOf(texts.filter(({ synthetic, ignored }) => !synthetic && !ignored));
  const time = timeOf(about);
  return [
    ...requestEntries(session, { key: String(time), text, time }),
    ...offersIn(textOf(texts)),
  ];
}

function agentEntries({ summary, error }: JsonObject, parts: JsonObject[]): Entry[] {
  if (summary === true) return [];
  const entries = parts.flatMap((part): Entry[] => {
    if (part.type === 'text') return [{ kind: 'reply', text: stringOf(part.text) }];
    return part.type === 'tool' ? entriesOfCall(part) : [];
  });
  const wasStopped = objectOf(error).name === 'MessageAbortedError';
  return wasStopped ? [...entries, { kind: 'interrupt' }] : entries;
}

const timeOf = (about: JsonObject) => objectOf(about.time).created;
