import { join } from 'node:path';
import type { Host } from '../host.ts';

export const claudeCode: Host = {
  name: 'claude-code',
  title: 'Claude Code',
  folder: ({ env, home }) => env.CLAUDE_CONFIG_DIR || join(home, '.claude'),
  historyPaths: (user) => [join(claudeCode.folder(user), 'projects')],
  history: () => import('./history.ts'),
  setup: () => import('./setup.ts'),
};
