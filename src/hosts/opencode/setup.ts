import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Entry, HostSetup } from '../setup/declaration.ts';
import { pluginEvent, SERVER_NAME } from '../setup/entries.ts';
import { pluginSource } from './plugin.ts';

export const setup: HostSetup = {
  files({ folder, hook, mcp }) {
    const commented = join(folder, 'opencode.jsonc');
    const config = existsSync(commented) ? commented : join(folder, 'opencode.json');
    const value = { type: 'local', command: mcp };
    const server: Entry = { role: 'server', place: ['mcp', SERVER_NAME], value };
    return [
      { path: join(folder, 'plugins', 'wonted.js'), format: 'own', text: pluginSource(hook) },
      { path: config, format: 'json', entries: [server] },
    ];
  },
  probe: pluginEvent,
};
