import { join } from 'node:path';
import type { Host } from '../host.ts';

export const pi: Host = {
  name: 'pi',
  title: 'pi',
  folder: ({ env, home }) => env.PI_CODING_AGENT_DIR || join(home, '.pi', 'agent'),
  historyPaths: () => [],
  setup: () => import('./setup.ts'),
};
