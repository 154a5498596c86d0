import { join } from 'node:path';
import type { HostSetup } from '../setup/declaration.ts';
import {
  agentsSkills,
  HOOK_SECONDS,
  hookGroups,
  hookLine,
  promptEvent,
  serverEntry,
} from '../setup/entries.ts';
import { geminiCli } from './host.ts';

export const setup: HostSetup = {
  files(context) {
    const { folder, mcp, warnBeforeTools } = context;
    const handler = { name: 'wonted', command: hookLine(context), timeout: HOOK_SECONDS * 1000 };
    const entries = [
      ...hookGroups([['SessionStart'], ['BeforeAgent'], ['AfterTool'], ['AfterAgent']], handler),
      ...hookGroups(warnBeforeTools ? [['BeforeTool', 'run_shell_command']] : [], handler),
      serverEntry('mcpServers', mcp),
    ];
    return [{ path: join(folder, 'settings.json'), format: 'json', entries }];
  },
  skillFolders: (user) => [
    agentsSkills({ ...user, home: user.env.GEMINI_CLI_HOME || user.home }),
    join(geminiCli.folder(user), 'skills'),
  ],
  probe: (probe) => promptEvent('BeforeAgent', probe),
};
