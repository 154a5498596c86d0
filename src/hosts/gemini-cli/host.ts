import { join } from 'node:path';
import { pathsIn } from '../folders.ts';
import type { Host } from '../host.ts';

export const geminiCli: Host = {
  name: 'gemini-cli',
  title: 'Gemini CLI',
  folder: ({ env, home }) => join(env.GEMINI_CLI_HOME || home, '.gemini'),
  historyPaths: (user) =>
    pathsIn(join(geminiCli.folder(user), 'tmp')).map((project) => join(project, 'chats')),
  history: () => import('./history.ts'),
  setup: () => import('./setup.ts'),
};
