import * as z from 'zod/mini';
import { eventsIn } from './events.ts';
import type { Program } from './run.ts';

const count = z.catch(z.number(), 0);

const result = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.optional(z.string()),
  usage: z.object({
    input_tokens: count,
    cache_creation_input_tokens: count,
    cache_read_input_tokens: count,
    output_tokens: count,
  }),
});

export const claudeCode: Program = {
  command: 'claude',
  // Even with no tools, it would read and send any file that the prompt names as @path.
  env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' },
  args: (model) => [
    '--print',
    '--safe-mode',
    '--no-session-persistence',
    '--strict-mcp-config',
    '--tools=',
    '--output-format=json',
    '--system-prompt=Follow the instructions in the message.',
    ...(model ? [`--model=${model}`] : []),
  ],
  read(stdout) {
    const last = eventsIn(stdout, result).at(-1);
    if (!last) return undefined;
    if (last.is_error) throw new Error(last.result ?? last.subtype);

    const { usage } = last;
    const cached = usage.cache_creation_input_tokens + usage.cache_read_input_tokens;
    const tokens = { input: usage.input_tokens + cached, output: usage.output_tokens };
    return { text: last.result ?? '', tokens };
  },
};
