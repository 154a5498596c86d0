import spawn from 'cross-spawn';
import type { Environment } from '../../text/environment.ts';
import type { HostProvider } from '../choice.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { notInstalled } from './run.ts';

export const PROGRAMS = { 'claude-code': claudeCode, codex };

export function requireProgram(host: HostProvider, env: Environment): void {
  const { command } = PROGRAMS[host];
  const { error } = spawn.sync(command, ['--version'], { env, timeout: 20_000, windowsHide: true });
  if (error) throw notInstalled(command);
}
