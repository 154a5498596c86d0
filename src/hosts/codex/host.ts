import { join } from 'node:path';
import type { Host } from '../host.ts';
import { format as hook } from './hook.ts';

export const codex: Host = {
  name: 'codex',
  title: 'Codex',
  folder: ({ env, home }) => env.CODEX_HOME || join(home, '.codex'),
  historyPaths: (user) =>
    ['sessions', 'archived_sessions'].map((name) => join(codex.folder(user), name)),
  history: () => import('./history.ts'),
  skillPlaces(user, project) {
    const base = project ? join(project, '.codex') : codex.folder(user);
    const skills = [join(project ?? user.home, '.agents', 'skills'), join(base, 'skills')];
    return { skills, commands: project ? [] : [join(base, 'prompts')] };
  },
  hook,
  setup: () => import('./setup.ts'),
};
