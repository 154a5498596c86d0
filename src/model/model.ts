import type { LanguageModelV3 } from '@ai-sdk/provider';
import type { ZodMiniType } from 'zod/mini';
import type { Store } from '../store/store.ts';
import type { Environment } from '../text/environment.ts';
import { WontedError } from '../text/error.ts';
import { type Choice, noModel, parseChoice } from './choice.ts';

export interface ModelOptions {
  /** `provider:model`, or empty if the user has set none. */
  name: string;
  /** The server of an `openai-compatible` model. */
  url: string;
  /** What the calls are for, like `teach`. It is recorded with their tokens. */
  purpose: string;
  dailyTokens: number;
  timeoutSeconds: number;
  store: Store;
  /** Holds the keys. */
  env: Environment;
  now(): Date;
}

export interface Question {
  instructions?: string;
  /** It is sent without its secrets. */
  prompt: string;
  /** Text from episodes. It also loses what points to a person, and is marked as data. */
  history?: string;
  maxOutputTokens?: number;
  signal?: AbortSignal;
}

/**
 * Every call is counted against the daily cap in the store, so make none inside a transaction.
 * A call fails with a `WontedError`, or with the reason of its aborted signal.
 */
export interface Model {
  name: string;
  text(question: Question): Promise<string>;
  /** An answer that does not meet the schema is sent back once, with its faults. */
  object<Value>(question: Question & { schema: ZodMiniType<Value> }): Promise<Value>;
  /** One vector for each text. The texts are masked as history is. */
  embed(texts: string[], signal?: AbortSignal): Promise<number[][]>;
  /** For a loop of the caller's own. It has the cap and the time-out, and masks nothing. */
  languageModel(): Promise<LanguageModelV3>;
}

export type Setup = ModelOptions & Choice;

/** Loads and contacts nothing until the first call. Without a model, it says how to set one. */
export function openModel(options: ModelOptions): Model {
  const { name, purpose } = options;
  if (!name) throw noModel(purpose);
  const choice = parseChoice(name);
  if (!choice) throw new WontedError('bad-setting', `"${name}" is not a known provider:model.`);

  const setup = { ...options, ...choice };
  const calls = () => import('./calls.ts');
  return {
    name,
    text: async (question) => (await calls()).askForText(setup, question),
    object: async (question) => (await calls()).askForObject(setup, question, question.schema),
    embed: async (texts, signal) => (await calls()).embed(setup, texts, signal),
    languageModel: async () => (await calls()).languageModel(setup),
  };
}
