import { join } from 'node:path';
import type { Host } from '../host.ts';

export const codex: Host = {
  name: 'codex',
  title: 'Codex',
  folder: ({ env, home }) => env.CODEX_HOME || join(home, '.codex'),
  historyPaths: (user) =>
    ['sessions', 'archived_sessions'].map((name) => join(codex.folder(user), name)),
  history: () => import('./history.ts'),
  setup: () => import('./setup.ts'),
};
