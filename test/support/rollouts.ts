import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { OwnerCache } from '../../src/library/layers/owner-cache.ts';
import { openSqlite } from '../../src/store/sqlite.ts';
import { scratch } from './scratch.ts';

/** A line of a message log, in which these tools are called. One that ends in `!` fails. */
export function recording(request, tools, more = {}) {
  const work = tools.flatMap((tool, at) => {
    const call = { id: `c${at}`, function: { name: tool.replace('!', ''), arguments: '{}' } };
    const content = tool.endsWith('!') ? 'Error: no such thing' : 'done';
    return [
      { role: 'assistant', content: null, tool_calls: [call] },
      { role: 'tool', tool_call_id: call.id, content },
    ];
  });
  return { messages: [{ role: 'user', content: request }, ...work], success: true, ...more };
}

/** Writes a message log. A line that is a text is written as it is. */
export function logOf(lines) {
  const path = join(scratch(), 'log.jsonl');
  const texts = lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line)));
  writeFileSync(path, texts.join('\n'));
  return path;
}

export async function newUser(env = {}) {
  const home = scratch();
  const db = await openSqlite(join(home, 'wonted.db'));
  onTestFinished(() => db.destroy());
  const store = { db, owner: 'local' };
  const now = () => new Date();
  return { store, folder: home, home, userHome: home, env, now, cache: new OwnerCache() };
}
