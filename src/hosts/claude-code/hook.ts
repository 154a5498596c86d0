import type { Happening, HookFormat, Place } from '../hook-format.ts';
import { type JsonObject, objectOf, stringOf } from '../json.ts';
import { editorFilesIn } from './editor.ts';

/** Codex and Gemini CLI took over this shape, and build on it. */
export const format: HookFormat = {
  limit: 10_000,
  eventOf(input) {
    const happening = happeningOf(input);
    return happening && { ...placeOf(input), ...happening };
  },
  answerOf: (additionalContext, { hook_event_name: hookEventName }) => ({
    hookSpecificOutput: { hookEventName, additionalContext },
  }),
};

export function placeOf(input: JsonObject): Place {
  return {
    session: stringOf(input.session_id),
    cwd: stringOf(input.cwd),
    agent: stringOf(input.agent_id),
  };
}

export const commandOf = (input: JsonObject) => stringOf(objectOf(input.tool_input).command);

function happeningOf(input: JsonObject): Happening | undefined {
  switch (input.hook_event_name) {
    case 'SessionStart':
      return { kind: 'start', isResumed: input.source === 'resume' };
    case 'UserPromptSubmit': {
      const text = stringOf(input.prompt);
      return { kind: 'prompt', text, files: editorFilesIn(text) };
    }
    case 'PreToolUse':
      return { kind: 'before-command', command: commandOf(input) };
    case 'PostToolUseFailure': {
      const output = stringOf(input.error);
      const hasFailed = input.is_interrupt !== true;
      return { kind: 'after-command', command: commandOf(input), output, hasFailed };
    }
    case 'Stop': {
      const transcript = stringOf(input.transcript_path);
      // Its subagents are in a folder of the same name.
      const history = transcript ? [transcript, transcript.replace(/\.jsonl$/, '')] : undefined;
      return { kind: 'turn-end', history };
    }
    default:
      return undefined;
  }
}
