import type { Query } from '../format.ts';
import { argumentsOf, type JsonObject } from '../json.ts';

/** A session with all that it takes to read it. */
export interface Thread {
  about: JsonObject;
  /** The session that it goes back to through continuations, branches and delegations. */
  root: JsonObject;
  rows: JsonObject[];
  /** The rows of the parent, of which it may hold copies. */
  inherited: JsonObject[];
}

export const listSessions = (query: Query) =>
  query('select session_id id, max(id) last, count(*) from messages group by 1 order by last');

export function fromDatabase(query: Query, id: string): Thread {
  // Columns come and go between versions, so none is named.
  const sessionOf = (wanted: unknown) => query('select * from sessions where id = ?', wanted)[0];
  const rowsOf = (wanted: unknown) =>
    query('select * from messages where session_id = ? order by id', wanted);

  const about = sessionOf(id) ?? { id, source: 'unknown' };
  const visited = new Set<unknown>([id]);
  let root = about;
  while (parentOf(root) && !visited.has(parentOf(root))) {
    visited.add(parentOf(root));
    root = sessionOf(parentOf(root)) ?? root;
  }
  const mayHoldCopies = root !== about && !isSubagent(about);
  return { about, root, rows: rowsOf(id), inherited: mayHoldCopies ? rowsOf(parentOf(about)) : [] };
}

export const configOf = (session: JsonObject) => argumentsOf(session.model_config);

export const isSubagent = (session: JsonObject) =>
  '_delegate_from' in configOf(session) || session.source === 'subagent';

/** A reset names the session before it, but begins afresh. */
const parentOf = (session: JsonObject) =>
  '_reset_from' in configOf(session) ? undefined : session.parent_session_id;
