import { commandOf, placeOf } from '../claude-code/hook.ts';
import type { HookFormat } from '../hook-format.ts';
import { argumentsOf, objectOf, stringOf, textOf } from '../json.ts';
import { userOf } from './people.ts';

export const format: HookFormat = {
  limit: 10_000,
  eventOf(input) {
    const place = placeOf(input);
    const extra = objectOf(input.extra);
    switch (input.hook_event_name) {
      case 'pre_llm_call': {
        const { platform, sender_id } = extra;
        const user = userOf({ id: place.session, platform, user_id: sender_id });
        const briefs = extra.is_first_turn === true;
        return { ...place, user, kind: 'prompt', text: textOf(extra.user_message), briefs };
      }
      case 'post_tool_call': {
        const result = argumentsOf(extra.result);
        return {
          ...place,
          kind: 'after-command',
          command: commandOf(input),
          output: `${stringOf(result.output)}\n${stringOf(result.error)}`,
          hasFailed: Boolean(result.exit_code || result.error),
          isUnheard: true,
        };
      }
      // Despite its name, it comes after every turn.
      case 'on_session_end':
        return { ...place, kind: 'turn-end' };
      default:
        return undefined;
    }
  },
  answerOf: (context) => ({ context }),
};
