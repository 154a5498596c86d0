import { isUtf8 } from 'node:buffer';
import { ownedTables, rowsOf } from '../../store/erasure.ts';
import { loadSkills } from '../../store/skills.ts';
import { allLessons } from '../agent-state/lessons.ts';
import { exportSessions } from '../agent-state/sessions.ts';
import { adoptEdits } from '../publishing/sync.ts';
import { transact, type Workspace } from '../workspace.ts';
import type { Forgetting } from './api.ts';

export async function exportAll(workspace: Workspace): ReturnType<Forgetting['exportAll']> {
  await adoptEdits(workspace, await loadSkills(workspace.store));
  return transact(workspace, async ({ store }) => {
    const tables: Record<string, Record<string, unknown>[]> = {};
    for (const table of await ownedTables(store)) {
      const rows = (await rowsOf(store, table)).map(({ owner: _, ...row }) => {
        if ('vector' in row) return { ...row, vector: Buffer.from(row.vector).toString('base64') };
        return 'content' in row ? { ...row, ...asText(Buffer.from(row.content)) } : row;
      });
      tables[table] = inOrder(rows);
    }
    const lessons = allLessons(workspace).map(({ source: _, ...lesson }) => lesson);
    return { ...tables, lessons, sessions: exportSessions(workspace) };
  });
}

/** By their first column, then their second, and so on, whichever database they came from. */
function inOrder<Row extends object>(rows: Row[]): Row[] {
  return rows.sort((a, b) => {
    const others = Object.values(b);
    for (const [at, value] of Object.values(a).entries()) {
      if (value !== others[at]) return value < others[at] ? -1 : 1;
    }
    return 0;
  });
}

function asText(bytes: Buffer) {
  const encoding = isUtf8(bytes) ? 'utf8' : 'base64';
  return { content: bytes.toString(encoding), encoding };
}
