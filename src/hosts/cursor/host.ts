import { join } from 'node:path';
import { inEachFolder } from '../folders.ts';
import type { Host } from '../host.ts';
import { format as hook } from './hook.ts';

export const cursor: Host = {
  name: 'cursor',
  title: 'Cursor',
  folder: ({ home }) => join(home, '.cursor'),
  historyPaths: (user) => inEachFolder(join(cursor.folder(user), 'projects'), 'agent-transcripts'),
  history: () => import('./history.ts'),
  skillPlaces(user, project) {
    const root = project ?? user.home;
    const skills = ['.agents', '.cursor', '.claude', '.codex'].map((name) =>
      join(root, name, 'skills'),
    );
    return { skills, commands: [join(root, '.cursor', 'commands')] };
  },
  hook,
  setup: () => import('./setup.ts'),
};
