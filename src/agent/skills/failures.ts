import type { ModelMessage, ToolCallPart } from 'ai';
import { objectOf } from '../../hosts/json.ts';
import { callsOf, resultsOf, textOf } from '../conversation/message.ts';

export const FAILED_IN_USE = 'failed, which is now in its notes.';

/**
 * The last failed result of each skill that no good run followed. Where a good run did follow,
 * either the call was at fault or the skill has been mended.
 */
export function lastingFailures(messages: ModelMessage[]): Set<ModelMessage> {
  const bySkill = new Map<unknown, ModelMessage>();
  let open: ToolCallPart[] = [];
  for (const message of messages) {
    if (message.role === 'assistant') open = callsOf(message);
    const [result] = resultsOf(message);
    // Calls are answered in their order.
    const call = result && open.shift();
    if (!result || call?.toolName !== 'run_skill') continue;
    const { name } = objectOf(call.input);
    if (result.output.type === 'text') bySkill.delete(name);
    else if (textOf(message).includes(FAILED_IN_USE)) bySkill.set(name, message);
  }
  return new Set(bySkill.values());
}
