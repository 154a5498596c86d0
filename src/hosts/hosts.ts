import { join } from 'node:path';
import type { HistoryFormat } from './format.ts';

type Environment = Record<string, string | undefined>;

export interface Host {
  name: string;
  historyFolders(env: Environment, home: string): string[];
  /** Loaded only when there is something to read. */
  history(): Promise<{ format: HistoryFormat }>;
}

export const HOSTS: Host[] = [
  {
    name: 'claude-code',
    historyFolders: (env, home) => [
      join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'projects'),
    ],
    history: () => import('./claude-code/history.ts'),
  },
  {
    name: 'codex',
    historyFolders: (env, home) =>
      ['sessions', 'archived_sessions'].map((name) =>
        join(env.CODEX_HOME || join(home, '.codex'), name),
      ),
    history: () => import('./codex/history.ts'),
  },
  { name: 'messages', historyFolders: () => [], history: () => import('./messages/history.ts') },
];

/** Where each host keeps its history. The folders need not exist. */
export function historyFolders(env: Environment, home: string): { host: string; folder: string }[] {
  return HOSTS.flatMap((host) =>
    host.historyFolders(env, home).map((folder) => ({ host: host.name, folder })),
  );
}
