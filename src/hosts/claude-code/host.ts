import { join } from 'node:path';
import type { Host } from '../host.ts';
import { format as hook } from './hook.ts';
import { pluginFolders } from './plugins.ts';

export const claudeCode: Host = {
  name: 'claude-code',
  title: 'Claude Code',
  folder: ({ env, home }) => env.CLAUDE_CONFIG_DIR || join(home, '.claude'),
  historyPaths: (user) => [join(claudeCode.folder(user), 'projects')],
  history: () => import('./history.ts'),
  skillPlaces(user, project) {
    const base = project ? join(project, '.claude') : claudeCode.folder(user);
    const plugins = pluginFolders(claudeCode.folder(user), project);
    return { skills: [join(base, 'skills')], commands: [join(base, 'commands')], plugins };
  },
  hook,
  setup: () => import('./setup.ts'),
};
