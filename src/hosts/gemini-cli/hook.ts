import { join } from 'node:path';
import { format as claudeCode, commandOf, placeOf } from '../claude-code/hook.ts';
import type { HookFormat } from '../hook-format.ts';
import { objectOf, stringOf, textOf } from '../json.ts';

export const format: HookFormat = {
  limit: 10_000,
  eventOf(input) {
    const place = placeOf(input);
    switch (input.hook_event_name) {
      // What `SessionStart` gives can be put in front of the first prompt. On resuming, the host
      // then takes that whole message for a hook's, and drops the user's request with it.
      case 'BeforeAgent':
        return { ...place, kind: 'prompt', text: stringOf(input.prompt), briefs: true };
      case 'BeforeTool':
        return { ...place, kind: 'before-command', command: commandOf(input), isUnheard: true };
      case 'AfterTool': {
        const { llmContent, error } = objectOf(input.tool_response);
        const output = textOf(llmContent);
        const hasFailed = Boolean(error) || /^Exit Code: [1-9]/m.test(output);
        return { ...place, kind: 'after-command', command: commandOf(input), output, hasFailed };
      }
      case 'AfterAgent': {
        const transcript = stringOf(input.transcript_path);
        const subagents = join(transcript, '..', place.session);
        return {
          ...place,
          kind: 'turn-end',
          history: transcript ? [transcript, subagents] : undefined,
        };
      }
      default:
        return undefined;
    }
  },
  answerOf: claudeCode.answerOf,
};
