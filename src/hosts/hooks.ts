import { format as claudeCode } from './claude-code/hook.ts';
import { format as codex } from './codex/hook.ts';
import { format as cursor } from './cursor/hook.ts';
import { format as geminiCli } from './gemini-cli/hook.ts';
import { format as hermes } from './hermes/hook.ts';
import type { HookFormat } from './hook-format.ts';
import { format as plugin } from './plugin-hook.ts';

/** Apart from `HOSTS`, so that the prompt path holds nothing else of a host. */
export const HOOK_FORMATS = new Map<string, HookFormat>([
  ['claude-code', claudeCode],
  ['codex', codex],
  ['hermes', hermes],
  ['gemini-cli', geminiCli],
  ['opencode', plugin],
  ['pi', plugin],
  ['cursor', cursor],
]);
