import { join } from 'node:path';
import type { Host } from '../host.ts';

export const geminiCli: Host = {
  name: 'gemini-cli',
  title: 'Gemini CLI',
  folder: ({ env, home }) => join(env.GEMINI_CLI_HOME || home, '.gemini'),
  historyPaths: () => [],
  setup: () => import('./setup.ts'),
};
