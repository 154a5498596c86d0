import { format as claudeCode, commandOf, placeOf } from '../claude-code/hook.ts';
import type { HookFormat } from '../hook-format.ts';
import { stringOf } from '../json.ts';

export const format: HookFormat = {
  // Codex allows 2,500 tokens, and counts four bytes as one.
  limit: 9600,
  eventOf(input) {
    // A patch comes as a `command` too.
    if (input.tool_name === 'apply_patch') return undefined;
    if (input.hook_event_name !== 'PostToolUse') return claudeCode.eventOf(input);
    const output = stringOf(input.tool_response);
    return { ...placeOf(input), kind: 'after-command', command: commandOf(input), output };
  },
  answerOf: claudeCode.answerOf,
};
