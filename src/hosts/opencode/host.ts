import { join } from 'node:path';
import { findPaths } from '../../text/file.ts';
import type { Host } from '../host.ts';
import { format as hook } from '../plugin-hook.ts';

export const opencode: Host = {
  name: 'opencode',
  title: 'OpenCode',
  folder: ({ env, home }) => join(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode'),
  historyPaths({ env, home }) {
    const data = join(env.XDG_DATA_HOME || join(home, '.local', 'share'), 'opencode');
    const databases = findPaths(data, /^opencode.*\.db$/);
    // The database has taken in the older folders.
    if (databases.length > 0) return databases;
    return [join(data, 'opencode.db'), join(data, 'storage', 'session')];
  },
  history: () => import('./history.ts'),
  skillPlaces(user, project) {
    const base = project ? join(project, '.opencode') : opencode.folder(user);
    const root = project ?? user.home;
    const skills = [join(root, '.agents'), base, join(root, '.claude')].map((folder) =>
      join(folder, 'skills'),
    );
    return { skills, commands: [join(base, 'commands'), join(base, 'command')] };
  },
  hook,
  setup: () => import('./setup.ts'),
};
