import type {
  EmbeddingModelV3Middleware,
  LanguageModelV3CallOptions,
  LanguageModelV3Middleware,
  LanguageModelV3StreamPart,
  LanguageModelV3Usage,
} from '@ai-sdk/provider';
import type { Tokens } from '../store/model-calls.ts';
import { WontedError } from '../text/error.ts';
import { type Attempt, beginAttempt } from './attempt.ts';
import { billedTokens, estimateTokens } from './meter.ts';
import type { Setup } from './model.ts';

type Part = LanguageModelV3StreamPart;

/** A model's hidden reasoning counts towards this too. */
export const MAX_OUTPUT_TOKENS = 8192;

/** Makes an attempt of every request, and so also of each retry and each step of a loop. */
export function meteredLanguage(setup: Setup): LanguageModelV3Middleware {
  return {
    specificationVersion: 'v3',
    transformParams: async ({ params }) => ({
      ...params,
      maxOutputTokens: params.maxOutputTokens ?? MAX_OUTPUT_TOKENS,
    }),
    async wrapGenerate({ model, params }) {
      const most = mostTokens(params);
      const attempt = await beginAttempt(setup, most, params.abortSignal);
      const abortSignal = attempt.signal;
      const result = await attempt.run(() => model.doGenerate({ ...params, abortSignal }));
      const estimate = { input: most.input, output: estimateTokens(result.content) };
      await attempt.end(tokensIn(result.usage) ?? estimate);
      return result;
    },
    async wrapStream({ model, params }) {
      const attempt = await beginAttempt(setup, mostTokens(params), params.abortSignal);
      const abortSignal = attempt.signal;
      const result = await attempt.run(() => model.doStream({ ...params, abortSignal }));
      return { ...result, stream: result.stream.pipeThrough(meterStream(setup, attempt)) };
    },
  };
}

export function meteredEmbedding(setup: Setup): EmbeddingModelV3Middleware {
  return {
    specificationVersion: 'v3',
    async wrapEmbed({ model, params }) {
      const most = { input: estimateTokens(params.values), output: 0 };
      const attempt = await beginAttempt(setup, most, params.abortSignal);
      const abortSignal = attempt.signal;
      const result = await attempt.run(() => model.doEmbed({ ...params, abortSignal }));
      await attempt.end(result.usage && { input: result.usage.tokens, output: 0 });
      return result;
    },
  };
}

function mostTokens({ prompt, tools, maxOutputTokens = 0 }: LanguageModelV3CallOptions): Tokens {
  return { input: estimateTokens([prompt, tools]), output: maxOutputTokens };
}

function tokensIn({ inputTokens, outputTokens }: LanguageModelV3Usage): Tokens | undefined {
  if (!inputTokens.total) return undefined;
  const input = billedTokens(inputTokens.total, inputTokens.cacheRead ?? 0);
  return { input, output: outputTokens.total ?? 0 };
}

/** A stream that stops early, but cleanly, would otherwise pass for a whole answer. */
function meterStream({ name }: Setup, attempt: Attempt): TransformStream<Part, Part> {
  let isWhole = false;
  return new TransformStream({
    async transform(part, stream) {
      attempt.restartTimeout();
      if (part.type === 'finish') {
        const { raw, unified } = part.finishReason;
        isWhole = raw !== undefined || (unified !== 'other' && unified !== 'error');
        if (!isWhole) return;
        await attempt.end(tokensIn(part.usage));
      }
      stream.enqueue(part);
    },
    async flush(stream) {
      if (isWhole) return;
      await attempt.end();
      const error = new WontedError('model-failed', `The answer of ${name} was cut off.`);
      stream.enqueue({ type: 'error', error });
    },
  });
}
