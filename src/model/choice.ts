import { WontedError } from '../text/error.ts';

export const PROVIDER_NAMES = [
  'anthropic',
  'openai',
  'google',
  'openai-compatible',
  'claude-code',
  'codex',
] as const;

export type ProviderName = (typeof PROVIDER_NAMES)[number];

export type HostProvider = 'claude-code' | 'codex';
export type ServedProvider = Exclude<ProviderName, HostProvider>;

export interface Choice {
  provider: ProviderName;
  /** Empty where a host is left to choose its own model. */
  id: string;
}

export function isHost(provider: ProviderName): provider is HostProvider {
  return provider === 'claude-code' || provider === 'codex';
}

/** Reads `provider:model`. The model's own name may hold colons, as Ollama's do. */
export function parseChoice(text: string): Choice | undefined {
  const [, name, id = ''] = /^([\w-]+)(?::([^\s-]\S*))?$/.exec(text) ?? [];
  const provider = PROVIDER_NAMES.find((known) => known === name);
  return provider && (id || isHost(provider)) ? { provider, id } : undefined;
}

export const EMBEDDING_PROVIDERS = ['openai', 'google', 'openai-compatible'] as const;

export function canEmbed(
  provider?: ProviderName,
): provider is (typeof EMBEDDING_PROVIDERS)[number] {
  return EMBEDDING_PROVIDERS.some((known) => known === provider);
}

/** An address with a login or a query may hold a key, and no key is ever stored. */
export function isServerUrl(text: string): boolean {
  return /^https?:\/\/[^@?#\s]+$/.test(text) && URL.canParse(text);
}

export function noModel(purpose: string): WontedError {
  const lines = [
    `A model is needed for ${purpose}, and none is set. Set one with any of these:`,
    '  wonted config model claude-code    (or codex; your subscription is enough)',
    '  wonted config model anthropic:NAME (or openai:, google:; with its API key variable)',
    '  wonted config model openai-compatible:NAME, and model-url for Ollama and the like',
  ];
  return new WontedError('no-model', lines.join('\n'));
}
