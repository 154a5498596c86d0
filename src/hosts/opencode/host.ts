import { join } from 'node:path';
import type { Host } from '../host.ts';

export const opencode: Host = {
  name: 'opencode',
  title: 'OpenCode',
  folder: ({ env, home }) => join(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode'),
  historyPaths: () => [],
  setup: () => import('./setup.ts'),
};
