import { join } from 'node:path';
import type { Host } from '../host.ts';

export const hermes: Host = {
  name: 'hermes',
  title: 'Hermes',
  folder: ({ env, home }) => env.HERMES_HOME || join(home, '.hermes'),
  historyPaths: () => [],
  setup: () => import('./setup.ts'),
};
