import { jsonSchema, type ModelMessage, streamText, type TextStreamPart, type ToolSet } from 'ai';
import { modelOf } from '../library/model.ts';
import { readSettings } from '../library/settings.ts';
import type { Workspace } from '../library/workspace.ts';
import { PROVIDER_OPTIONS } from '../model/calls.ts';
import { isHost, parseChoice } from '../model/choice.ts';
import { explained, TooLongError } from '../model/failure.ts';
import { estimateTokens } from '../model/meter.ts';
import { WontedError } from '../text/error.ts';
import { outputTokensIn } from './limits.ts';
import type { ReplyPart } from './secrets.ts';
import type { AgentTool } from './tools/tool.ts';

/** The model as the loop needs it: one reply at a time, whose calls the loop makes itself. */
export interface AgentModel {
  name: string;
  /** How many tokens the model takes in. */
  window: number;
  ask(question: Question, signal: AbortSignal): Promise<Reply>;
}

export interface Question {
  system?: string;
  tools?: AgentTool[];
  messages: ModelMessage[];
  maxTokens?: number;
  onText?(text: string): void;
}

export interface Reply {
  parts: ReplyPart[];
  text: string;
  calls: Call[];
  tokens: number;
  cachedTokens: number;
  /** It ran out of room. */
  isCut: boolean;
}

export interface Call {
  toolCallId: string;
  toolName: string;
  input: unknown;
  /** It names no tool, or its input is no JSON. */
  invalid?: boolean;
}

/** A reply that had begun did not reach its end. The SDK retries only what fails before that. */
export class BrokenReplyError extends WontedError {}

const CACHED = { anthropic: { cacheControl: { type: 'ephemeral' } } };

export async function openAgentModel(workspace: Workspace, given?: string): Promise<AgentModel> {
  const settings = readSettings(workspace.home, workspace.env);
  const name = given || settings['agent-model'] || settings.model;
  requireToolCalls(name);
  const model = await modelOf(workspace, 'agent', name).languageModel();
  const window = settings['context-window'];

  async function stream(question: Question, signal: AbortSignal): Promise<Reply> {
    const { system, tools = [], messages, maxTokens = outputTokensIn(window), onText } = question;
    const result = streamText({
      model,
      system: system && { role: 'system', content: system, providerOptions: CACHED },
      // The conversation has checked each message once. Given this way, they are not checked again.
      messages: messages.slice(-1),
      prepareStep: () => ({ messages: cachedToTheEnd(messages) }),
      tools: toolSetOf(tools),
      maxOutputTokens: maxTokens,
      providerOptions: PROVIDER_OPTIONS,
      abortSignal: signal,
      // The error is also a part of the stream. Without this, the SDK would print it.
      onError: () => {},
    });
    await readStream(name, result.fullStream, onText);
    signal.throwIfAborted();
    const finish = await result.finishReason;
    if (finish === 'content-filter') throw new Error('its content filter held back the answer');
    const { content = [] } = (await result.response).messages[0] ?? {};
    const parts = content as ReplyPart[];
    const { totalTokens, inputTokenDetails } = await result.usage;
    return {
      parts,
      text: await result.text,
      calls: await result.toolCalls,
      tokens: totalTokens || estimateTokens([system, tools, messages, parts]),
      cachedTokens: inputTokenDetails.cacheReadTokens ?? 0,
      isCut: finish === 'length',
    };
  }

  return {
    name,
    window,
    ask: (question, signal) =>
      stream(question, signal).catch((error) => {
        throw explained(name, error);
      }),
  };
}

async function readStream(
  model: string,
  parts: AsyncIterable<TextStreamPart<ToolSet>>,
  onText: Question['onText'],
): Promise<void> {
  let hasBegun = false;
  try {
    for await (const part of parts) {
      if (part.type === 'start-step') hasBegun = true;
      if (part.type === 'error') throw part.error;
      if (part.type === 'text-delta') onText?.(part.text);
    }
  } catch (error) {
    const failure = explained(model, error);
    if (!hasBegun || failure instanceof TooLongError) throw failure;
    throw new BrokenReplyError(failure.code, failure.message);
  }
}

function requireToolCalls(name: string): void {
  const provider = parseChoice(name)?.provider;
  if (provider && !isHost(provider)) return;
  const lines = [
    `The agent needs a model that calls its tools, and ${name ? `${name} cannot` : 'none is set'}.`,
    '  wonted config agent-model anthropic:NAME (or openai:, google:; with its API key variable)',
    '  wonted config agent-model openai-compatible:NAME, and model-url for Ollama and the like',
  ];
  if (provider || !name) throw new WontedError('no-model', lines.join('\n'));
}

function toolSetOf(tools: AgentTool[]): ToolSet {
  const entries = tools.map(({ name, description, schema }) => [
    name,
    { description, inputSchema: jsonSchema(schema) },
  ]);
  return Object.fromEntries(entries);
}

/** Anthropic caches only up to a mark. The others cache a stable start by themselves. */
function cachedToTheEnd(messages: ModelMessage[]): ModelMessage[] {
  const last = messages.at(-1);
  return last ? messages.with(-1, { ...last, providerOptions: CACHED }) : messages;
}
