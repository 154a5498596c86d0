import { join } from 'node:path';
import type { HostSetup } from '../setup/declaration.ts';
import { agentsSkills, pluginEvent } from '../setup/entries.ts';
import { pi } from './host.ts';
import { pluginSource } from './plugin.ts';

// pi has no MCP client.
export const setup: HostSetup = {
  files: ({ folder, hook }) => [
    { path: join(folder, 'extensions', 'wonted.ts'), format: 'own', text: pluginSource(hook) },
  ],
  skillFolders: (user) => [agentsSkills(user), join(pi.folder(user), 'skills')],
  probe: pluginEvent,
};
