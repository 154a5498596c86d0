import * as z from 'zod/mini';
import { eventsIn } from './events.ts';
import type { Program } from './run.ts';

const message = z.object({
  type: z.literal('item.completed'),
  item: z.object({ type: z.literal('agent_message'), text: z.string() }),
});
const completion = z.object({
  type: z.literal('turn.completed'),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }),
});
const failure = z.object({
  type: z.literal('turn.failed'),
  error: z.object({ message: z.string() }),
});

const FEATURES_OFF = [
  'hooks',
  'shell_tool',
  'view_image',
  'image_generation',
  'browser_use',
  'computer_use',
  'multi_agent',
  'goals',
  'apps',
  'plugins',
  // It would wait for a network without end, and leave a server running.
  'unbounded_connection_retries',
  'daemon_auto_start',
];

export const codex: Program = {
  command: 'codex',
  args: (model) => [
    'exec',
    '--json',
    '--ephemeral',
    '--skip-git-repo-check',
    // The login stays. The user's MCP servers, which have no switch of their own, do not.
    '--ignore-user-config',
    '--sandbox=read-only',
    '--config=web_search=disabled',
    ...FEATURES_OFF.map((feature) => `--config=features.${feature}=false`),
    ...(model ? [`--model=${model}`] : []),
    '-',
  ],
  read(stdout) {
    const [failed] = eventsIn(stdout, failure);
    if (failed) throw new Error(failed.error.message);
    const usage = eventsIn(stdout, completion).at(-1)?.usage;
    if (!usage) return undefined;

    const text = eventsIn(stdout, message).at(-1)?.item.text ?? '';
    return { text, tokens: { input: usage.input_tokens, output: usage.output_tokens } };
  },
};
