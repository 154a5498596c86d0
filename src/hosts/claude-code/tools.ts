import type { CallEntry, Entry, ToolUse } from '../../episode/entry.ts';
import { type FileAction, SUBAGENT } from '../../episode/episode.ts';
import { anyOf } from '../../text/patterns.ts';
import { type JsonObject, objectOf, stringOf, textOf } from '../json.ts';
import { inside } from '../tags.ts';
import { isInterrupt } from './prompt.ts';

/** Tools by which the agent organises itself, and which do no work. */
const MECHANICS = anyOf(
  /^(?:Todo\w+|Task[A-Z]\w+|(?:Enter|Exit)PlanMode|exit_plan_mode)$/,
  /^(?:BashOutput|AgentOutput\w*|Kill(?:Shell|Bash)|Monitor|ScheduleWakeup)$/,
  /^(?:ToolSearch|SendMessage|Team(?:Create|Delete)|StructuredOutput)$/,
);

const FILE_TOOLS = new Map<string, FileAction['kind']>([
  ['Read', 'read'],
  ['NotebookRead', 'read'],
  ['Grep', 'read'],
  ['Glob', 'read'],
  ['LS', 'read'],
  ['Edit', 'edit'],
  ['MultiEdit', 'edit'],
  ['NotebookEdit', 'edit'],
  ['Write', 'create'],
]);

const BUILT_IN_AGENT = /^(?:general-purpose|explore|plan|bash|fork|claude.*|statusline-setup)$/i;

const REFUSED = /^The user doesn't want to (?:proceed|take this action)/;
const BLOCKED = anyOf(
  /^(?:<tool_use_error>|Unknown (?:skill|slash command))/,
  /^(?:Sibling tool call errored|Cancelled: parallel)/,
  /^(?:PreToolUse:|Permission (?:to use|for this)|Claude requested permissions)/,
  /^This (?:Bash )?command (?:requires approval|contains multiple operations)/,
);

export function callOf(block: JsonObject, cwd: string): CallEntry {
  const name = stringOf(block.name);
  const uses = MECHANICS.test(name) ? [] : [useOf(name, objectOf(block.input), cwd)];
  return { kind: 'call', id: stringOf(block.id), uses };
}

function useOf(name: string, input: JsonObject, cwd: string): ToolUse {
  const kind = FILE_TOOLS.get(name);
  if (kind) return { kind, path: stringOf(input.file_path ?? input.notebook_path) };
  if (name === 'Bash' || name === 'PowerShell') {
    return { kind: 'shell', command: stringOf(input.command), cwd };
  }
  if (name === 'Skill' || name === 'SlashCommand') {
    const [skill = '', ...words] = stringOf(input.skill ?? input.command).split(' ');
    const args = stringOf(input.args) || words.join(' ');
    return { kind: 'skill', name: skill.replace(/^\//, ''), args };
  }
  if (name.startsWith('mcp__')) return { kind: 'tool', name, args: input };
  const agent = stringOf(input.subagent_type);
  if (agent && !BUILT_IN_AGENT.test(agent)) {
    return { kind: 'tool', name: SUBAGENT + agent, args: {} };
  }
  // A subagent's prompt is long, and a model wrote it.
  const { prompt: _, ...args } = input;
  return { kind: 'tool', name, args, general: true };
}

export function resultsOf(block: JsonObject): Entry[] {
  const output = textOf(block.content);
  const result = { kind: 'result', id: stringOf(block.tool_use_id), output } as const;
  if (!block.is_error) {
    const isRunning = output.startsWith('Command running in background');
    return [isRunning ? { ...result, status: 'unknown', output: '' } : { ...result, status: 'ok' }];
  }
  if (REFUSED.test(output)) return [{ ...result, status: 'refused', said: reasonIn(output) }];
  if (BLOCKED.test(output)) {
    return [{ ...result, status: 'blocked', output: inside(output, 'tool_use_error') ?? output }];
  }
  const printed = output.replace(/^(?:Error: )?Exit code -?\d+\n?/, '');
  if (isInterrupt(printed)) {
    return [{ ...result, status: 'unknown', output: '' }, { kind: 'interrupt' }];
  }
  return [{ ...result, status: 'failed', output: printed }];
}

function reasonIn(refusal: string): string | undefined {
  const reason = refusal.split(/the user said:|reason for the rejection:/)[1];
  return reason?.split(/\n\nNote: |<system-reminder>/)[0]?.trim();
}
