import { join } from 'node:path';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { OUR_FAULT, readAll } from '../../test/support/history-files.ts';
import { HermesDatabase, openCodeDatabase } from '../../test/support/host-databases.ts';
import { scratch } from '../../test/support/scratch.ts';

// What holds for the reader of every database.

/** Each makes a database, and gives a function that adds a turn to one of its sessions. */
const WRITERS = {
  Hermes(path) {
    const database = new HermesDatabase(path);
    return (id, request) => {
      database.session(id, { cwd: '/srv/shop' }).row('user', request).shell('make');
    };
  },
  OpenCode(path) {
    const write = openCodeDatabase(path);
    const sessions = {};
    let created = 1e12;
    return (id, text) => {
      const state = { status: 'completed', input: { command: 'make' }, output: 'done' };
      const message = (role, part) => ({
        info: { role, time: { created: ++created } },
        parts: [part],
      });
      sessions[id] = [
        ...(sessions[id] ?? []),
        message('user', { type: 'text', text }),
        message('assistant', { type: 'tool', tool: 'bash', callID: `c${created}`, state }),
      ];
      write({ info: { id, directory: '/srv/shop' }, messages: sessions[id] });
    };
  },
};

const oddValue = fc.oneof(
  fc.constantFrom(null, '', 0, -1, 1e300, '[]', '[null]', 'null', '{', 'a', Buffer.of(0xff)),
  fc.json({ maxDepth: 2 }),
);

/** Each value in the database but its keys, as its table, its column and its row. */
function cellsOf(database) {
  const all = (sql) => database.prepare(sql).pluck().all();
  const tables = all("select name from sqlite_master where type = 'table'");
  return tables.flatMap((table) =>
    all(`select name from pragma_table_info('${table}') where not pk`).flatMap((column) =>
      all(`select rowid from ${table}`).map((row) => ({ table, column, row })),
    ),
  );
}

describe.each(Object.entries(WRITERS))('%s', (_, writerAt) => {
  function newDatabase() {
    const path = join(scratch(), 'history.db');
    return { path, addTurn: writerAt(path) };
  }

  test('reads the same in steps as at once, however its sessions interleave', async () => {
    const turn = fc.record({ session: fc.constantFrom('a', 'b', 'c'), isRead: fc.boolean() });
    const property = fc.asyncProperty(fc.array(turn, { maxLength: 8 }), async (turns) => {
      const { path, addTurn } = newDatabase();
      const stored = {};
      let cursor: string | undefined;
      async function readOn() {
        const step = await readAll(path, cursor);
        for (const episode of step.episodes) stored[episode.id] = episode;
        cursor = step.cursor;
      }
      for (const [at, { session, isRead }] of turns.entries()) {
        addTurn(session, `request ${at}`);
        if (isRead) await readOn();
      }
      await readOn();

      const { episodes } = await readAll(path);
      const requests = episodes.map(({ request }) => request).sort();
      expect(requests).toEqual(turns.map((_, at) => `request ${at}`));
      expect(stored).toEqual(Object.fromEntries(episodes.map((it) => [it.id, it])));
    });
    await fc.assert(property, { numRuns: 15 });
  });

  test('takes any value in any cell, or says what is wrong, and reads the rest', async () => {
    const { path, addTurn } = newDatabase();
    addTurn('a', 'build');
    const database = new Database(path);
    const cells = cellsOf(database);
    addTurn('b', 'untouched');

    const cell = fc.noBias(fc.constantFrom(...cells));
    const property = fc.asyncProperty(cell, oddValue, async ({ table, column, row }, value) => {
      const set = database.prepare(`update ${table} set ${column} = ? where rowid = ${row}`);
      const old = database
        .prepare(`select ${column} from ${table} where rowid = ${row}`)
        .pluck()
        .get();
      set.run(value);
      const { episodes, problems } = await readAll(path);
      set.run(old);
      for (const { cause } of problems) expect(cause).not.toMatch(OUR_FAULT);
      expect(episodes.map(({ request }) => request)).toContain('untouched');
    });
    await fc.assert(property, { numRuns: 150 }).finally(() => database.close());
  });
});
