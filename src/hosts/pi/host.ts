import { join } from 'node:path';
import type { Host } from '../host.ts';
import { format as hook } from '../plugin-hook.ts';

export const pi: Host = {
  name: 'pi',
  title: 'pi',
  folder: ({ env, home }) => env.PI_CODING_AGENT_DIR || join(home, '.pi', 'agent'),
  historyPaths: (user) => [join(pi.folder(user), 'sessions')],
  history: () => import('./history.ts'),
  skillPlaces(user, project) {
    const base = project ? join(project, '.pi') : pi.folder(user);
    const skills = [join(project ?? user.home, '.agents', 'skills'), join(base, 'skills')];
    return { skills, commands: [join(base, 'prompts')] };
  },
  hook,
  setup: () => import('./setup.ts'),
};
