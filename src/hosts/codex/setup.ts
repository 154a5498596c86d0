import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { valueAt } from '../setup/data.ts';
import type { HostSetup } from '../setup/declaration.ts';
import { HOOK_SECONDS, hookGroup, hookLine, promptEvent, serverEntry } from '../setup/entries.ts';

const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PostToolUse', 'Stop'];

export const setup: HostSetup = {
  files(context) {
    const { folder, mcp, warnBeforeTools } = context;
    const handler = { command: hookLine(context), timeout: HOOK_SECONDS };
    const hooks = EVENTS.map((event) => hookGroup(event, handler));
    if (warnBeforeTools) hooks.push(hookGroup('PreToolUse', handler, 'Bash'));
    const server = serverEntry('mcp_servers', mcp);
    return [
      { path: join(folder, 'hooks.json'), format: 'json', entries: hooks },
      { path: join(folder, 'config.toml'), format: 'toml', entries: [server] },
    ];
  },
  catalogBudget: 8000,
  approval: {
    how: 'Start Codex, type /hooks, and trust the hooks that run Wonted.',
    file: 'config.toml',
    format: 'toml',
    // How the hash is made is not documented, so one that is out of date passes here.
    isGiven(config, { file, place: [, event, group, , handler] }) {
      const name = String(event)
        .replace(/\B[A-Z]/g, '_$&')
        .toLowerCase();
      return [file, realpathSync(file)].some((path) => {
        const state = valueAt(config, ['hooks', 'state', `${path}:${name}:${group}:${handler}`]);
        return Boolean(valueAt(state, ['trusted_hash'])) && valueAt(state, ['enabled']) !== false;
      });
    },
  },
  hooksOff: { file: 'config.toml', format: 'toml', place: ['features', 'hooks'], value: false },
  probe: (probe) => promptEvent('UserPromptSubmit', probe),
};
