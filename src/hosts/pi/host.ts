import { join } from 'node:path';
import type { Host } from '../host.ts';

export const pi: Host = {
  name: 'pi',
  title: 'pi',
  folder: ({ env, home }) => env.PI_CODING_AGENT_DIR || join(home, '.pi', 'agent'),
  historyPaths: (user) => [join(pi.folder(user), 'sessions')],
  history: () => import('./history.ts'),
  setup: () => import('./setup.ts'),
};
