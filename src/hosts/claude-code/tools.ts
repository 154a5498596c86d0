import type { CallEntry, Entry } from '../../episode/entry.ts';
import { anyOf } from '../../text/patterns.ts';
import { type JsonObject, objectOf, stringOf, textOf } from '../json.ts';
import { inside } from '../tags.ts';
import { readerOf } from '../tool-table.ts';
import { isInterrupt } from './prompt.ts';

export const usesOf = readerOf({
  mechanics: anyOf(
    /Todo\w+|Task[A-Z]\w+|(?:Enter|Exit)PlanMode|exit_plan_mode/,
    /BashOutput|AgentOutput\w*|Kill(?:Shell|Bash)|Monitor|ScheduleWakeup/,
    /ToolSearch|SendMessage|Team(?:Create|Delete)|StructuredOutput/,
  ),
  shell: /Bash|PowerShell/,
  read: /Read|NotebookRead/,
  search: /Grep|Glob|LS/,
  edit: /Edit|MultiEdit|NotebookEdit/,
  create: /Write/,
  skill: /Skill|SlashCommand/,
  general: /(?!mcp__).*/,
});

const REFUSED = /^The user doesn't want to (?:proceed|take this action)/;
const BLOCKED = anyOf(
  /^(?:<tool_use_error>|Unknown (?:skill|slash command))/,
  /^(?:Sibling tool call errored|Cancelled: parallel)/,
  /^(?:PreToolUse:|Permission (?:to use|for this)|Claude requested permissions)/,
  /^This (?:Bash )?command (?:requires approval|contains multiple operations)/,
);

export function callOf(block: JsonObject, cwd: string): CallEntry {
  const uses = usesOf(stringOf(block.name), objectOf(block.input), cwd);
  return { kind: 'call', id: stringOf(block.id), uses };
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
