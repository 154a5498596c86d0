import { claudeCode } from './claude-code/host.ts';
import { codex } from './codex/host.ts';
import { cursor } from './cursor/host.ts';
import { geminiCli } from './gemini-cli/host.ts';
import { hermes } from './hermes/host.ts';
import type { Host } from './host.ts';
import { opencode } from './opencode/host.ts';
import { pi } from './pi/host.ts';

export const HOSTS: Host[] = [claudeCode, codex, hermes, geminiCli, opencode, pi, cursor];

/** A kind of history file: a host's own, or a log that any program may write. */
export type Source = Pick<Host, 'name' | 'history'>;

export const SOURCES: Source[] = [
  ...HOSTS,
  { name: 'atif', history: () => import('./atif/history.ts') },
  { name: 'chatgpt', history: () => import('./chats/chatgpt.ts') },
  { name: 'claude-chat', history: () => import('./chats/claude.ts') },
  { name: 'messages', history: () => import('./messages/history.ts') },
];
