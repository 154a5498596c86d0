// The user's part, which Wonted never does for them: approving its hooks.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { commandOf } from './programs.js';

/** Stores what `/hooks` stores: the hash that Codex itself gives for each hook. */
export async function approveInCodex(desk) {
  for (const { key, currentHash } of await hooksOfCodex(desk)) {
    const table = `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
    appendFileSync(join(desk.home, '.codex/config.toml'), table);
  }
}

async function hooksOfCodex({ env, project }) {
  const [codex] = commandOf('codex');
  const server = spawn(codex, ['app-server'], { env, cwd: project });
  const send = (id, method, params) =>
    server.stdin.write(`${JSON.stringify({ id, method, params })}\n`);

  send('hello', 'initialize', { clientInfo: { name: 'test', version: '1' } });
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 'hello') send('hooks', 'hooks/list', { cwds: [project] });
    if (id !== 'hooks') continue;
    server.stdin.end();
    await once(server, 'exit');
    return result.data.flatMap(({ hooks }) => hooks);
  }
  throw new Error('Codex did not list its hooks.');
}

/** Hermes remembers the hooks that it was once started with this flag for. */
export const approveInHermes = (desk) => desk.ask('hello', [], { flags: ['--accept-hooks'] });
