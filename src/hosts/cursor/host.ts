import { join } from 'node:path';
import type { Host } from '../host.ts';

export const cursor: Host = {
  name: 'cursor',
  title: 'Cursor',
  folder: ({ home }) => join(home, '.cursor'),
  historyPaths: () => [],
  setup: () => import('./setup.ts'),
};
