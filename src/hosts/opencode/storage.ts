import { basename, join } from 'node:path';
import { findPaths, textAt } from '../../text/file.ts';
import { groupBy } from '../../text/tally.ts';
import type { Query } from '../format.ts';
import { isObject, type JsonObject, parseOrUndefined, stringOf } from '../json.ts';

/** A session in the form of an export, to which the database and the old folders are brought. */
export interface Export {
  info: JsonObject;
  messages: JsonObject[];
}

/** A message is written again after each step, so the large table of parts need not be scanned. */
export const listSessions = (query: Query) =>
  query(`
    select session.id, session.time_updated, count(*), max(message.time_updated)
    from session join message on message.session_id = session.id
    group by session.id order by session.time_created, session.id`);

export function fromDatabase(query: Query, id: string): Export {
  const [info = {}] = query(
    'select id, parent_id parentID, directory from session where id = ?',
    id,
  );
  const rows = query(
    'select id, data from message where session_id = ? order by time_created, id',
    id,
  );
  const parts = query('select message_id, data from part where session_id = ? order by id', id);
  const partsOf = groupBy(parts, (part) => part.message_id);
  const messages = rows.map((row) => ({
    info: parse(row.data),
    parts: partsOf.get(row.id)?.map((part) => parse(part.data)),
  }));
  return { info, messages };
}

/** Early versions keep a file for each session, message and part. `path` is the session's. */
export function fromFolders(info: JsonObject, path: string): Export {
  const filesIn = (kind: string, id: unknown) =>
    findPaths(join(path, '../../..', kind, basename(stringOf(id)))).map((file) =>
      parse(textAt(file)),
    );
  const messages = filesIn('message', info.id).map((message) => ({
    info: message,
    parts: filesIn('part', message.id),
  }));
  return { info, messages };
}

function parse(json: unknown): JsonObject {
  const value = parseOrUndefined(stringOf(json));
  if (!isObject(value)) throw new Error('one of its messages is not valid JSON');
  return value;
}
