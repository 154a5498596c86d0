import { WontedError } from '../text/error.ts';
import type { ServedProvider } from './choice.ts';
import type { ModelOptions } from './model.ts';

type Access = Pick<ModelOptions, 'name' | 'url' | 'env'>;

export interface Endpoint {
  baseURL: string;
  apiKey?: string;
}

/** The variables are those that each vendor's own clients read. */
const VENDORS = {
  anthropic: {
    keys: ['ANTHROPIC_API_KEY'],
    urlVariable: 'ANTHROPIC_BASE_URL',
    url: 'https://api.anthropic.com',
    path: '/v1',
  },
  openai: {
    keys: ['OPENAI_API_KEY'],
    urlVariable: 'OPENAI_BASE_URL',
    url: 'https://api.openai.com/v1',
    path: '',
  },
  google: {
    keys: ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'],
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    url: 'https://generativelanguage.googleapis.com',
    path: '/v1beta',
  },
};

/** A vendor's key goes to that vendor alone, and never to the server that `model-url` names. */
export function endpointOf(provider: ServedProvider, { name, url, env }: Access): Endpoint {
  if (provider === 'openai-compatible') {
    if (url) return { baseURL: url, apiKey: env.WONTED_MODEL_KEY };
    const example = 'wonted config model-url http://localhost:11434/v1';
    throw new WontedError('no-model', `${name} needs its server's address, like: ${example}`);
  }

  const vendor = VENDORS[provider];
  const apiKey = vendor.keys.map((key) => env[key]?.trim()).find(Boolean);
  if (!apiKey) throw new WontedError('no-model', `${name} needs a key in ${vendor.keys[0]}.`);
  const base = (env[vendor.urlVariable] || vendor.url).replace(/\/$/, '');
  return { baseURL: base.endsWith(vendor.path) ? base : base + vendor.path, apiKey };
}
