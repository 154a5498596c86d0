import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3GenerateResult,
  LanguageModelV3Message,
} from '@ai-sdk/provider';
import { simulateStreamingMiddleware, wrapLanguageModel } from 'ai';
import { WontedError } from '../../text/error.ts';
import type { HostProvider } from '../choice.ts';
import type { Setup } from '../model.ts';
import { PROGRAMS } from './programs.ts';
import { runProgram } from './run.ts';

/** A host's headless mode as a model of the AI SDK, so that all providers share one path. */
export function headlessModel(host: HostProvider, setup: Setup): LanguageModelV3 {
  const model: LanguageModelV3 = {
    specificationVersion: 'v3',
    provider: host,
    modelId: setup.id,
    supportedUrls: {},
    doGenerate: (call) => generate(host, setup, call),
    doStream: () => Promise.reject(new Error('The middleware below stands in for this.')),
  };
  return wrapLanguageModel({ model, middleware: simulateStreamingMiddleware() });
}

async function generate(
  host: HostProvider,
  { id: model, env }: Setup,
  call: LanguageModelV3CallOptions,
): Promise<LanguageModelV3GenerateResult> {
  if (call.tools?.length) {
    throw new WontedError('no-model', `${host} cannot call Wonted's tools. Set another model.`);
  }
  const prompt = call.prompt.map(tagged).join('\n\n');
  const run = { model, env, prompt, signal: call.abortSignal };
  const { text, tokens } = await runProgram(PROGRAMS[host], run);
  const unknown = undefined;
  return {
    content: [{ type: 'text', text }],
    finishReason: { unified: 'stop', raw: unknown },
    usage: {
      inputTokens: {
        total: tokens.input,
        noCache: unknown,
        cacheRead: unknown,
        cacheWrite: unknown,
      },
      outputTokens: { total: tokens.output, text: unknown, reasoning: unknown },
    },
    warnings: [],
  };
}

/** The tag also keeps a prompt from being taken for a slash command. */
function tagged(message: LanguageModelV3Message): string {
  if (message.role === 'system') return `<instructions>\n${message.content}\n</instructions>`;
  const texts = message.content.flatMap((part) => (part.type === 'text' ? part.text : []));
  return `<${message.role}>\n${texts.join('\n')}\n</${message.role}>`;
}
