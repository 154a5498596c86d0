import { join } from 'node:path';
import type { HostSetup } from '../setup/declaration.ts';
import { HOOK_SECONDS, hookGroup, posixLine, promptEvent, serverEntry } from '../setup/entries.ts';

const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PostToolUseFailure', 'Stop'];

export const setup: HostSetup = {
  files({ user, folder, hook, mcp, warnBeforeTools, isWindows }) {
    // On Windows the shell may be Git Bash or PowerShell. With `args` there is none.
    const run = isWindows
      ? { command: hook[0], args: hook.slice(1) }
      : { command: posixLine(hook) };
    const handler = { ...run, timeout: HOOK_SECONDS };
    const hooks = EVENTS.map((event) => hookGroup(event, handler));
    if (warnBeforeTools) hooks.push(hookGroup('PreToolUse', handler, 'Bash'));
    const state = join(user.env.CLAUDE_CONFIG_DIR || user.home, '.claude.json');
    return [
      { path: join(folder, 'settings.json'), format: 'json', entries: hooks },
      { path: state, format: 'json', entries: [serverEntry('mcpServers', mcp)] },
    ];
  },
  catalogBudget: 8000,
  hooksOff: { file: 'settings.json', format: 'json', place: ['disableAllHooks'], value: true },
  probe: (probe) => promptEvent('UserPromptSubmit', probe),
};
