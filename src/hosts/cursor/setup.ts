import { join } from 'node:path';
import type { HostSetup } from '../setup/declaration.ts';
import { hookEntry, hookLine, serverEntry } from '../setup/entries.ts';

const EVENTS = ['sessionStart', 'beforeSubmitPrompt', 'postToolUse', 'postToolUseFailure', 'stop'];

export const setup: HostSetup = {
  files(context) {
    const { folder, mcp } = context;
    const entries = EVENTS.map((event) => hookEntry(event, { command: hookLine(context) }));
    return [
      {
        path: join(folder, 'hooks.json'),
        format: 'json',
        entries,
        blank: '{\n  "version": 1\n}\n',
      },
      { path: join(folder, 'mcp.json'), format: 'json', entries: [serverEntry('mcpServers', mcp)] },
    ];
  },
  probe: ({ session, cwd }) => ({
    hook_event_name: 'sessionStart',
    conversation_id: session,
    workspace_roots: [cwd],
  }),
};
