import { join } from 'node:path';
import type { HostSetup } from '../setup/declaration.ts';
import { pluginEvent, serverEntry } from '../setup/entries.ts';
import { pluginSource } from './plugin.ts';

export const setup: HostSetup = {
  files({ folder, hook, mcp }) {
    const entry = serverEntry('mcpServers', mcp);
    // Left to itself, pi would turn on its scripting tool to reach the server.
    const server = { ...entry, value: { ...entry.value, exposure: 'direct' } };
    return [
      { path: join(folder, 'extensions', 'wonted.ts'), format: 'own', text: pluginSource(hook) },
      { path: join(folder, 'mcp.json'), format: 'json', entries: [server] },
    ];
  },
  probe: pluginEvent,
};
