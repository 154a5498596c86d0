import { join } from 'node:path';
import { commandsAt, valueAt } from '../setup/data.ts';
import type { HostSetup } from '../setup/declaration.ts';
import { HOOK_SECONDS, hookEntry, posixLine, serverEntry } from '../setup/entries.ts';

const EVENTS = ['pre_llm_call', 'post_tool_call', 'on_session_end'];

export const setup: HostSetup = {
  files({ folder, hook, mcp }) {
    // Hermes splits the line as `sh` would, on every system, and runs it without a shell.
    const handler = { command: posixLine(hook), timeout: HOOK_SECONDS };
    const hooks = EVENTS.map((event) => hookEntry(event, handler));
    const entries = [...hooks, serverEntry('mcp_servers', mcp)];
    return [{ path: join(folder, 'config.yaml'), format: 'yaml', entries }];
  },
  approval: {
    how: 'Start hermes in a terminal, and allow each hook that runs Wonted when it asks.',
    file: 'shell-hooks-allowlist.json',
    format: 'json',
    waiver: { file: 'config.yaml', format: 'yaml', place: ['hooks_auto_accept'], value: true },
    isGiven: (allowlist, { place: [, event], value: { command } }) =>
      commandsAt(allowlist, ['approvals']).some(
        ({ value }) => value.command === command && valueAt(value, ['event']) === event,
      ),
  },
  probe: ({ session, cwd, prompt }) => ({
    hook_event_name: 'pre_llm_call',
    session_id: session,
    cwd,
    extra: { user_message: prompt, is_first_turn: false },
  }),
};
