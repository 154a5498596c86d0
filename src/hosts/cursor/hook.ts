import { commandOf } from '../claude-code/hook.ts';
import type { HookFormat } from '../hook-format.ts';
import { argumentsOf, stringOf, textsOf } from '../json.ts';

/** Cursor takes context only at the start of a session and after a tool that succeeded. */
export const format: HookFormat = {
  limit: 10_000,
  eventOf(input) {
    const [cwd = ''] = textsOf(input.workspace_roots);
    const place = { session: stringOf(input.conversation_id ?? input.session_id), cwd };
    const ran = { ...place, kind: 'after-command', command: commandOf(input) } as const;
    switch (input.hook_event_name) {
      case 'sessionStart':
        return { ...place, kind: 'start' };
      case 'beforeSubmitPrompt':
        return { ...place, kind: 'prompt', text: stringOf(input.prompt), isUnheard: true };
      case 'postToolUse':
        return { ...ran, ...resultIn(input.tool_output) };
      case 'postToolUseFailure': {
        const hasFailed = input.is_interrupt !== true;
        return { ...ran, output: stringOf(input.error_message), hasFailed, isUnheard: true };
      }
      case 'stop':
        return { ...place, kind: 'turn-end' };
      default:
        return undefined;
    }
  },
  answerOf: (context) => ({ additional_context: context }),
};

/** A tool's output comes as JSON in a string, also for a command that exited with an error. */
function resultIn(toolOutput: unknown) {
  const { exitCode, ...printed } = argumentsOf(toolOutput);
  return { output: Object.values(printed).map(stringOf).join('\n'), hasFailed: Boolean(exitCode) };
}
