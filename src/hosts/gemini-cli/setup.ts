import { join } from 'node:path';
import type { HostSetup } from '../setup/declaration.ts';
import { HOOK_SECONDS, hookGroup, hookLine, promptEvent, serverEntry } from '../setup/entries.ts';

const EVENTS = ['BeforeAgent', 'AfterTool', 'AfterAgent'];

export const setup: HostSetup = {
  files(context) {
    const { folder, mcp, warnBeforeTools } = context;
    const handler = { name: 'wonted', command: hookLine(context), timeout: HOOK_SECONDS * 1000 };
    const hooks = EVENTS.map((event) => hookGroup(event, handler));
    if (warnBeforeTools) hooks.push(hookGroup('BeforeTool', handler, 'run_shell_command'));
    const entries = [...hooks, serverEntry('mcpServers', mcp)];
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
