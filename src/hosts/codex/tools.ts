import type { ToolUse } from '../../episode/entry.ts';
import { anyOf } from '../../text/patterns.ts';
import { type JsonObject, stringOf } from '../json.ts';
import { editsIn } from '../tool-table.ts';

const SHELLS = new Set(['exec_command', 'shell', 'shell_command', 'local_shell', 'container.exec']);
const MECHANICS = anyOf(
  /^(?:update_plan|write_stdin|wait|sleep|tool_search|(?:get|create|update)_goal)$/,
  /^(?:(?:wait|close|resume|list)_agents?|send_(?:input|message))$/,
);

/** What a tool of Codex does, whether the model called it directly or from a script. */
export function usesOf(name: string, args: JsonObject): ToolUse[] {
  if (MECHANICS.test(name)) return [];
  if (name === 'apply_patch') return editsIn(stringOf(args.input));
  if (SHELLS.has(name)) return shellUses(args.cmd ?? args.command, stringOf(args.workdir));
  if (name === 'view_image') return [{ kind: 'read', path: stringOf(args.path) }];
  if (name.startsWith('mcp__')) return [{ kind: 'tool', name: mcpName(name), args }];
  // A subagent's prompt is long, and a model wrote it.
  const { message: _, ...rest } = args;
  return [{ kind: 'tool', name, args: rest, general: true }];
}

function shellUses(value: unknown, cwd: string): ToolUse[] {
  const command = Array.isArray(value) ? value.map(stringOf) : stringOf(value);
  const line = typeof command === 'string' ? command : command.join('\n');
  const isPatch = /^apply_patch\b/m.test(line.slice(0, 200));
  return isPatch ? editsIn(line) : [{ kind: 'shell', command, cwd }];
}

/** An app's tool is `mcp__codex_apps__github_fetch` in a script, and has one more `_` outside. */
function mcpName(name: string): string {
  const [, server, ...tool] = name.split(/_{2,}/);
  return tool.length > 0 ? `mcp__${server}__${tool.join('_')}` : name;
}
