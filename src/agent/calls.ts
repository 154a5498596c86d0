import { messageOf } from '../text/error.ts';
import { REDACTED } from '../text/redact.ts';
import type { Call } from './agent-model.ts';
import { holdsMark } from './secrets.ts';
import { NOT_APPROVED } from './tools/approval.ts';
import type { AgentTool } from './tools/tool.ts';

export interface Result {
  output: string;
  failed: boolean;
}

const failure = (output: string): Result => ({ output, failed: true });

export const NOT_DONE = 'Not done: ';
const notDone = (cause: string) => failure(NOT_DONE + cause);

export const NOT_MADE = notDone('the task was stopped before this call.');
export const CUT_SHORT = failure(
  'This call was cut short, and its effect is unknown. Check what it did before you repeat it.',
);
const HOLDS_MARK = notDone(
  `the input holds ${REDACTED}, which would take the place of the real value. ` +
    'Use edit_file, or refer to the value by its file or variable.',
);

/** Whatever goes wrong is a result that the model can act on. */
export async function resultOfCall(tools: AgentTool[], call: Call, signal: AbortSignal) {
  if (signal.aborted) return NOT_MADE;
  const tool = tools.find(({ name }) => name === call.toolName);
  if (!tool) {
    const names = tools.map(({ name }) => name).join(', ');
    return notDone(`there is no tool ${call.toolName}. The tools are: ${names}.`);
  }
  if (call.invalid) return notDone('the input is no valid JSON. If it was long, send it in parts.');
  if (!tool.isRepeatable && !tool.keepsSecrets && holdsMark(call.input)) return HOLDS_MARK;
  try {
    return { output: await tool.call(call.input, signal), failed: false };
  } catch (error) {
    const cause = messageOf(error);
    return signal.aborted && !cause.startsWith(NOT_APPROVED) ? CUT_SHORT : failure(cause);
  }
}
