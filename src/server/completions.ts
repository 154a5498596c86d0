import { randomInt, randomUUID } from 'node:crypto';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import * as z from 'zod/mini';
import type { Prompt, Sample, Trainer } from '../curator/training/trainer.ts';
import { checkShape } from '../model/structured.ts';
import { badInput, WontedError } from '../text/error.ts';
import { LIMITS } from '../text/limits.ts';
import { refuseBodiesOver } from './failure.ts';
import { localOnly } from './loopback.ts';

export interface Served {
  name: string;
  trainer: Trainer;
  /** Told when the trainer can answer no more. */
  onFailure(error: Error): void;
}

const DEFAULT_MAX_TOKENS = 1024;

const TextParts = z.array(z.object({ type: z.literal('text'), text: z.string() }));
const Message = z.object({
  role: z.enum(
    ['system', 'developer', 'user'],
    'A curator answers one turn, with no earlier reply',
  ),
  content: z.union([z.string(), TextParts]),
});
const ChatRequest = z.object({
  messages: z.array(Message).check(z.minLength(1)),
  temperature: z.nullish(z.number().check(z.gte(0), z.lte(2))),
  max_tokens: z.nullish(z.int().check(z.positive())),
  max_completion_tokens: z.nullish(z.int().check(z.positive())),
  seed: z.nullish(z.int()),
  n: z.nullish(z.literal(1)),
  stream: z.nullish(z.literal(false, 'A curator does not stream')),
  tools: z.optional(z.never('A curator writes its calls as text, and takes no tools')),
});

/** The part of OpenAI's API that asking a curator needs. */
export function completions({ name, trainer, onFailure }: Served): Hono {
  const app = new Hono();
  app.use(localOnly, refuseBodiesOver(LIMITS.completionBody));

  app.get('/v1/models', (context) =>
    context.json({ object: 'list', data: [{ id: name, object: 'model', owned_by: 'wonted' }] }),
  );

  app.post('/v1/chat/completions', async (context) => {
    const request = parseRequest(await context.req.json().catch(() => undefined));
    const maxTokens = request.max_completion_tokens ?? request.max_tokens ?? DEFAULT_MAX_TOKENS;
    const samples = await trainer.sample([promptOf(request.messages)], {
      temperature: request.temperature ?? 0,
      maxTokens,
      seed: request.seed ?? randomInt(2 ** 32),
    });
    return context.json({
      id: `chatcmpl-${randomUUID()}`,
      object: 'chat.completion',
      created: Math.floor(Date.now() / 1000),
      model: name,
      ...answerOf(samples[0] as Sample),
    });
  });

  app.onError((error, context) => {
    const status = statusOf(error);
    if (status === 500) onFailure(error);
    return context.json({ error: { message: error.message } }, status);
  });
  return app;
}

function parseRequest(body: unknown) {
  const { data, error } = checkShape(body, ChatRequest);
  if (data) return data;
  throw badInput(`Not a request for a completion:\n${z.prettifyError(error)}`);
}

function promptOf(messages: z.infer<typeof Message>[]): Prompt {
  const textOf = (some: typeof messages) =>
    some
      .flatMap(({ content }) =>
        Array.isArray(content) ? content.map(({ text }) => text) : content,
      )
      .join('\n\n');
  return {
    instructions: textOf(messages.filter(({ role }) => role !== 'user')),
    prompt: textOf(messages.filter(({ role }) => role === 'user')),
  };
}

function answerOf({ text, promptTokens, tokens, cutOff }: Sample) {
  const message = { role: 'assistant', content: text };
  return {
    choices: [{ index: 0, message, finish_reason: cutOff ? 'length' : 'stop' }],
    usage: {
      prompt_tokens: promptTokens.length,
      completion_tokens: tokens.length,
      total_tokens: promptTokens.length + tokens.length,
    },
  };
}

function statusOf(error: Error) {
  if (error instanceof HTTPException) return error.status;
  return error instanceof WontedError && error.code === 'bad-input' ? 400 : 500;
}
