import type { ModelMessage } from 'ai';
import type { TaskEvent, TaskReport } from '../library/api/agent.ts';
import { badInput } from '../text/error.ts';
import { redact } from '../text/redact.ts';
import type { Call, Reply } from './agent-model.ts';
import { CUT_SHORT, NOT_MADE, type Result, resultOfCall } from './calls.ts';
import type { Context } from './context.ts';
import type { Conversation } from './conversation/conversation.ts';
import type { Allowance } from './limits.ts';
import { GO_ON } from './prompt.ts';
import { redactInput, redactReply } from './secrets.ts';
import type { AgentTool } from './tools/tool.ts';

/** What the loop works with during one task. */
export interface Turn {
  conversation: Conversation;
  context: Context;
  tools: AgentTool[];
  allowance: Allowance;
  tell(event: TaskEvent): void;
}

export type Ending = Pick<TaskReport, 'status' | 'reason' | 'answer'>;

/**
 * Reason, act, observe. A call is saved before it is made and its result straight after,
 * so whenever the process dies, the conversation on disk says how far the work had come.
 */
export async function runLoop(turn: Turn, task: string): Promise<Ending> {
  const { conversation, context, allowance } = turn;
  await answerOpenCalls(turn);
  if (task) conversation.append({ role: 'user', content: redact(task) });
  const last = conversation.messages().at(-1);
  if (!last) throw badInput('This session has no task yet. Give it one.');
  if (last.role === 'assistant') return { status: 'done', answer: answerIn(last) };

  while (!allowance.stop) {
    const reply = await context.nextReply(allowance).catch((error) => {
      if (!allowance.signal.aborted) throw error;
    });
    if (!reply) break;
    allowance.steps++;

    const content = redactReply(reply.parts);
    if (content.length > 0) conversation.append({ role: 'assistant', content });
    if (reply.calls.length === 0) return endWith(turn, reply);
    for (const call of reply.calls) await answerCall(turn, call);
  }
  return { status: 'interrupted', answer: '', ...allowance.stop };
}

function endWith({ conversation }: Turn, { text, isCut }: Reply): Ending {
  const answer = redact(text);
  if (!isCut) return { status: 'done', answer };
  conversation.append({ role: 'user', content: GO_ON });
  return { status: 'limit', reason: 'output', answer };
}

/** Calls are made in order, so after a crash only the first without a result may have begun. */
async function answerOpenCalls(turn: Turn): Promise<void> {
  for (const [index, call] of turn.conversation.unanswered().entries()) {
    const tool = turn.tools.find(({ name }) => name === call.toolName);
    if (tool?.isRepeatable) await answerCall(turn, call);
    else await answerCall(turn, call, index === 0 ? CUT_SHORT : NOT_MADE);
  }
}

async function answerCall(turn: Turn, call: Call, known?: Result): Promise<void> {
  const { conversation, tools, allowance, tell } = turn;
  const { toolCallId, toolName } = call;
  const about = { id: toolCallId, tool: toolName };
  tell({ type: 'call', ...about, input: redactInput(call.input) });

  const { output: raw, failed } = known ?? (await resultOfCall(tools, call, allowance.signal));
  const value = redact(raw);
  allowance.noteResult(call, { output: value, failed });
  const output = { type: failed ? 'error-text' : 'text', value } as const;
  conversation.append({
    role: 'tool',
    content: [{ type: 'tool-result', toolCallId, toolName, output }],
  });
  tell({ type: 'result', ...about, output: value, failed });
}

/** What the model said, without its reasoning. */
export function answerIn({ content }: ModelMessage): string {
  if (typeof content === 'string') return content;
  return content.map((part) => (part.type === 'text' ? part.text : '')).join('');
}
