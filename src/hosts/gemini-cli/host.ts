import { join } from 'node:path';
import { inEachFolder } from '../folders.ts';
import type { Host } from '../host.ts';
import { format as hook } from './hook.ts';

export const geminiCli: Host = {
  name: 'gemini-cli',
  title: 'Gemini CLI',
  folder: ({ env, home }) => join(env.GEMINI_CLI_HOME || home, '.gemini'),
  historyPaths: (user) => inEachFolder(join(geminiCli.folder(user), 'tmp'), 'chats'),
  history: () => import('./history.ts'),
  skillPlaces(user, project) {
    const base = project ? join(project, '.gemini') : geminiCli.folder(user);
    const skills = [join(base, '..', '.agents', 'skills'), join(base, 'skills')];
    return { skills, commands: [join(base, 'commands')] };
  },
  hook,
  setup: () => import('./setup.ts'),
};
