import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import Database from 'better-sqlite3';
import { vi } from 'vitest';

const FILE_CALLS = ['existsSync', 'statSync', 'lstatSync', 'openSync', 'readdirSync'];
const ALL_OF_AN_OWNER = /^SCAN (\w+)|^SEARCH (\w+) .*\(owner=\?\)$/;

/**
 * Watches `work` run on real files and a real SQLite database. Gives the calls on files, the rows
 * that each table returned, and the tables of which some query plan reads all of an owner's rows.
 */
export async function workOf(work) {
  const rows = {};
  const scanned = new Set();
  const { prepare } = Database.prototype;

  function watched(sql) {
    const statement = prepare.call(this, sql);
    const table = /(?:from|update) "(\w+)"/.exec(sql)?.[1];
    if (!table) return statement;
    const method = statement.reader ? 'all' : 'run';
    const execute = statement[method].bind(statement);
    statement[method] = (values) => {
      // A greatest value is one step into its index, which the plan does not say.
      const plan = sql.includes('max(')
        ? []
        : prepare.call(this, `explain query plan ${sql}`).all(values);
      for (const { detail } of plan) {
        const [, scan, search] = ALL_OF_AN_OWNER.exec(detail) ?? [];
        if (scan ?? search) scanned.add(scan ?? search);
      }
      const result = execute(values);
      rows[table] = (rows[table] ?? 0) + (result.length ?? result.changes);
      return result;
    };
    return statement;
  }

  const spies = FILE_CALLS.map((name) => vi.spyOn(fs, name));
  const preparing = vi.spyOn(Database.prototype, 'prepare').mockImplementation(watched);
  syncBuiltinESMExports();
  try {
    const result = await work();
    const files = spies.reduce((total, spy) => total + spy.mock.calls.length, 0);
    return { result, files, rows, scanned: [...scanned].sort() };
  } finally {
    for (const spy of [...spies, preparing]) spy.mockRestore();
    syncBuiltinESMExports();
  }
}
