import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findPaths } from '../../text/file.ts';
import type { Host } from '../host.ts';
import { format as hook } from './hook.ts';

export const hermes: Host = {
  name: 'hermes',
  title: 'Hermes',
  folder: ({ env, home }) => env.HERMES_HOME || join(home, '.hermes'),
  historyPaths(user) {
    const folder = hermes.folder(user);
    return [folder, ...findPaths(join(folder, 'profiles'))].flatMap(historyOfProfile);
  },
  history: () => import('./history.ts'),
  skillPlaces: (user, project) => ({
    skills: [join(project ? join(project, '.hermes') : hermes.folder(user), 'skills')],
  }),
  hook,
  setup: () => import('./setup.ts'),
};

/** The older files repeat what a database holds, and do not say whose they are. */
function historyOfProfile(folder: string): string[] {
  const database = join(folder, 'state.db');
  if (existsSync(database)) return [database];
  return [database, ...findPaths(join(folder, 'sessions'), /^session_.*\.json$/)];
}
