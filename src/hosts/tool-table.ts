import type { ToolUse } from '../episode/entry.ts';
import { SUBAGENT } from '../episode/episode.ts';
import { isProseFile } from '../episode/outline/document.ts';
import { argumentsOf, type JsonObject, stringOf } from './json.ts';

/** What a call of a tool does. `cwd` is the shell's folder, if the host records it apart. */
export type UsesOf = (name: string, args: JsonObject, cwd?: string) => ToolUse[];

type Role = keyof typeof READERS;
/** A host's tools by what they do, each a pattern for the whole name. The first match holds. */
export type ToolTable = Partial<Record<Role, RegExp>>;

const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)/gm;
const BUILT_IN_AGENT =
  /^(?:general(?:-?purpose|ist)?|explore|plan|build|bash|shell|fork|claude.*|statusline-setup)$/i;

const READERS = {
  /** Tools by which the agent organises itself, and which do no work. */
  mechanics: () => [],
  shell: (_, args, cwd) => [shellUse(args, cwd)],
  read: (_, args) => [{ kind: 'read', path: pathIn(args) }],
  search: () => [{ kind: 'read' }],
  edit: (_, args) => (pathIn(args) ? [{ kind: 'edit', path: pathIn(args) }] : patchUses(args)),
  create: (_, args) => [
    { kind: 'create', path: pathIn(args), text: stringOf(args.content ?? args.contents) },
  ],
  skill: (_, args) => [skillUse(args)],
  /** One tool through which those of all MCP servers are called. */
  mcpProxy: (_, args) => [mcpUse(args.server, args.toolName, args.arguments)],
  /** Built into the host, and of use in any task. */
  general: (name, args) => [generalUse(name, args)],
} satisfies Record<string, UsesOf>;

/** A tool that is not in the table is the person's own, and keeps its name and arguments. */
export function readerOf(table: ToolTable): UsesOf {
  const rows = Object.entries(table).map(([role, names]) => ({
    pattern: new RegExp(`^(?:${names.source})$`),
    read: READERS[role as Role],
  }));
  return (name, args, cwd) => {
    const [, server, tool] = /^mcp_([^_]+)_(.+)/.exec(name) ?? [];
    if (server) return [mcpUse(server, tool, args)];
    const row = rows.find(({ pattern }) => pattern.test(name));
    return row ? row.read(name, args, cwd) : [{ kind: 'tool', name, args }];
  };
}

export function editsIn(patch: string): ToolUse[] {
  return [...patch.matchAll(PATCHED_FILE)].map(({ 1: change, 2: name = '', index }) => {
    const path = name.trim();
    if (change !== 'Add') return { kind: 'edit', path };
    return isProseFile(path)
      ? { kind: 'create', path, text: addedAt(patch, index) }
      : { kind: 'create', path };
  });
}

/** The text of the file whose header is at this place. Each of its lines starts with `+`. */
function addedAt(patch: string, header: number): string {
  const end = patch.indexOf('\n***', header);
  const lines = patch
    .slice(header, end < 0 ? undefined : end)
    .split('\n')
    .slice(1);
  return lines.map((line) => line.slice(1)).join('\n');
}

function pathIn(args: JsonObject): string {
  const { file_path, filePath, notebook_path, absolute_path, path } = args;
  return stringOf(file_path ?? filePath ?? notebook_path ?? absolute_path ?? path);
}

function shellUse(args: JsonObject, cwd = ''): ToolUse {
  const folder = args.workdir ?? args.working_directory ?? args.dir_path ?? args.directory;
  const command = stringOf(args.command ?? args.keystrokes);
  return { kind: 'shell', command, cwd: stringOf(folder) || cwd };
}

function patchUses({ patchText, patch, input }: JsonObject): ToolUse[] {
  const edits = editsIn(stringOf(patchText ?? patch ?? input));
  return edits.length > 0 ? edits : [{ kind: 'edit' }];
}

/** A name may come after a slash or a category, and before its arguments. */
function skillUse(args: JsonObject): ToolUse {
  const [skill = '', ...words] = stringOf(args.skill ?? args.name ?? args.command).split(' ');
  const name = skill.slice(skill.lastIndexOf('/') + 1);
  return { kind: 'skill', name, args: stringOf(args.args) || words.join(' ') };
}

/** Named as in Claude Code, so that one habit looks the same in every host. */
function mcpUse(server: unknown, tool: unknown, args: unknown): ToolUse {
  return { kind: 'tool', name: `mcp__${server}__${tool}`, args: argumentsOf(args) };
}

function generalUse(name: string, input: JsonObject): ToolUse {
  const agent = stringOf(input.subagent_type);
  if (agent && !BUILT_IN_AGENT.test(agent)) {
    return { kind: 'tool', name: SUBAGENT + agent, args: {} };
  }
  // A subagent's prompt is long, and a model wrote it.
  const { prompt: _, ...args } = input;
  return { kind: 'tool', name, args, general: true };
}
