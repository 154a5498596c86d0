import type { EmbeddingModelV3, LanguageModelV3, ProviderV3 } from '@ai-sdk/provider';
import { WontedError } from '../text/error.ts';
import { canEmbed, isHost, type ServedProvider } from './choice.ts';
import { type Endpoint, endpointOf } from './endpoint.ts';
import type { Setup } from './model.ts';

export async function bareLanguageModel(setup: Setup): Promise<LanguageModelV3> {
  const { provider, id } = setup;
  if (isHost(provider)) {
    return (await import('./headless/headless.ts')).headlessModel(provider, setup);
  }
  return (await providerOf(provider, endpointOf(provider, setup))).languageModel(id);
}

export async function bareEmbeddingModel(setup: Setup): Promise<EmbeddingModelV3> {
  const { provider, id } = setup;
  if (!canEmbed(provider)) {
    const message = `${provider} has no embeddings. Use openai, google or openai-compatible.`;
    throw new WontedError('bad-setting', message);
  }
  return (await providerOf(provider, endpointOf(provider, setup))).embeddingModel(id);
}

/** Only the chosen provider's code is loaded. */
async function providerOf(provider: ServedProvider, endpoint: Endpoint): Promise<ProviderV3> {
  switch (provider) {
    case 'anthropic': {
      const { createAnthropic } = await import('@ai-sdk/anthropic');
      return createAnthropic(endpoint);
    }
    case 'openai': {
      const { createOpenAI } = await import('@ai-sdk/openai');
      return createOpenAI(endpoint);
    }
    case 'google': {
      const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
      return createGoogleGenerativeAI(endpoint);
    }
    case 'openai-compatible': {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      const abilities = { includeUsage: true, supportsStructuredOutputs: true };
      return createOpenAICompatible({ name: 'server', ...abilities, ...endpoint });
    }
  }
}
