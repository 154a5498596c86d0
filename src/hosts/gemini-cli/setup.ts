import { join } from 'node:path';
import type { HostSetup } from '../setup/declaration.ts';
import { HOOK_SECONDS, hookGroups, hookLine, promptEvent, serverEntry } from '../setup/entries.ts';

export const setup: HostSetup = {
  files(context) {
    const { folder, mcp, warnBeforeTools } = context;
    const handler = { name: 'wonted', command: hookLine(context), timeout: HOOK_SECONDS * 1000 };
    const entries = [
      ...hookGroups([['BeforeAgent'], ['AfterTool'], ['AfterAgent']], handler),
      ...hookGroups(warnBeforeTools ? [['BeforeTool', 'run_shell_command']] : [], handler),
      serverEntry('mcpServers', mcp),
    ];
    return [{ path: join(folder, 'settings.json'), format: 'json', entries }];
  },
  hooksOff: {
    file: 'settings.json',
    format: 'json',
    place: ['hooksConfig', 'enabled'],
    value: false,
  },
  probe: (probe) => promptEvent('BeforeAgent', probe),
};
