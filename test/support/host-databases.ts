import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { onTestFinished } from 'vitest';

/** It stays open, as under a running host, so its rows are in the write-ahead log only. */
function openDatabase(path, schema) {
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path);
  onTestFinished(() => database.close());
  database.pragma('journal_mode = wal');
  database.exec(schema);
  return (table, row) => {
    const marks = Object.keys(row).map(() => '?');
    const sql = `replace into ${table} (${Object.keys(row)}) values (${marks})`;
    database.prepare(sql).run(...Object.values(row));
  };
}

export class HermesDatabase {
  time = Date.parse('2026-03-02T09:00:00Z') / 1000;

  constructor(path) {
    this.path = path;
    this.put = openDatabase(
      path,
      `create table sessions (id text primary key, source, user_id, model_config,
         parent_session_id, started_at, cwd, chat_id, chat_type, session_key);
       create table messages (id integer primary key autoincrement, session_id, role, content,
         tool_calls, tool_call_id, timestamp, observed, active default 1, compacted default 0);`,
    );
  }

  session(id, fields = {}) {
    this.id = id;
    this.time += 86_400;
    this.put('sessions', { id, source: 'cli', started_at: this.time, ...fields });
    return this;
  }

  row(role, content, fields = {}) {
    this.put('messages', { session_id: this.id, role, content, timestamp: ++this.time, ...fields });
    return this;
  }

  tool(name, args, answer, { id = `call-${this.time}`, ...fields } = {}) {
    const calls = [{ id, function: { name, arguments: JSON.stringify(args) } }];
    this.row('assistant', null, { tool_calls: JSON.stringify(calls), ...fields });
    return this.row('tool', JSON.stringify(answer), { tool_call_id: id, ...fields });
  }

  shell(command, fields) {
    return this.tool('terminal', { command }, { output: 'done', exit_code: 0 }, fields);
  }
}

/** Returns a function that writes or rewrites a session, given in the form of an export. */
export function openCodeDatabase(path) {
  const put = openDatabase(
    path,
    `create table session (id text primary key, parent_id, directory, time_created, time_updated);
     create table message (id text primary key, session_id, time_created, time_updated, data);
     create table part (id text primary key, message_id, session_id, data);`,
  );
  let clock = 0;
  return ({ info: { id: session_id, parentID, directory }, messages }) => {
    put('session', { id: session_id, parent_id: parentID, directory, time_updated: 1 });
    for (const [index, { info, parts }] of messages.entries()) {
      const id = `${session_id}-${index}`;
      const times = { time_created: info.time.created, time_updated: ++clock };
      put('message', { id, session_id, ...times, data: JSON.stringify(info) });
      for (const [at, part] of parts.entries()) {
        put('part', { id: `${id}-${at}`, message_id: id, session_id, data: JSON.stringify(part) });
      }
    }
  };
}
