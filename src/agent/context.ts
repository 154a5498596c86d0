import { setTimeout as sleep } from 'node:timers/promises';
import type { TaskEvent } from '../library/api/agent.ts';
import { TooLongError } from '../model/failure.ts';
import { estimateTokens } from '../model/meter.ts';
import { WontedError } from '../text/error.ts';
import { redact } from '../text/redact.ts';
import { type AgentModel, BrokenReplyError, type Question, type Reply } from './agent-model.ts';
import type { Conversation } from './conversation/conversation.ts';
import type { Allowance } from './limits.ts';
import type { AgentTool } from './tools/tool.ts';

interface Parts {
  model: AgentModel;
  conversation: Conversation;
  system(): string;
  tools: AgentTool[];
  tell(event: TaskEvent): void;
}

const RETRY_WAITS_MS = [2000, 4000];
const SHRINK = 0.6;

/** What the model is shown at each step, kept within its window. */
export class Context {
  readonly #parts: Parts;
  #contextTokens: number;
  /** It changes only with a compression, which spoils the provider's cache in any case. */
  #system: string;

  constructor(parts: Parts, contextTokens: number) {
    this.#parts = parts;
    this.#contextTokens = contextTokens;
    this.#system = parts.system();
  }

  async nextReply(allowance: Allowance): Promise<Reply> {
    const { conversation, tools, tell } = this.#parts;
    await this.#fit(allowance);
    const messages = conversation.messages();
    const onText = (text: string) => tell({ type: 'text', text });
    try {
      return await this.#ask({ system: this.#system, tools, messages, onText }, allowance);
    } catch (error) {
      if (!(error instanceof TooLongError)) throw error;
      // This ends, because a conversation that cannot be made any smaller is an error.
      this.#contextTokens = this.#overhead() + Math.floor(estimateTokens(messages) * SHRINK);
      return this.nextReply(allowance);
    }
  }

  async #fit(allowance: Allowance): Promise<void> {
    const { conversation, tell } = this.#parts;
    const summarise = async (content: string, maxTokens: number) => {
      const reply = await this.#ask(
        { messages: [{ role: 'user', content }], maxTokens },
        allowance,
      );
      return redact(reply.text);
    };
    const { signal } = allowance;
    const overhead = this.#overhead();
    const budget = this.#contextTokens - overhead;
    if (budget <= 0) throw noRoom(overhead, this.#contextTokens);
    const sizes = await conversation.fit({ budget, summarise, signal });
    if (!sizes) return;
    this.#system = this.#parts.system();
    tell({ type: 'compressed', ...sizes });
  }

  #overhead(): number {
    return estimateTokens([this.#system, this.#parts.tools]);
  }

  async #ask(question: Question, allowance: Allowance, waits = RETRY_WAITS_MS): Promise<Reply> {
    const { model, tell } = this.#parts;
    const { signal } = allowance;
    try {
      const reply = await model.ask(question, signal);
      allowance.tokens += reply.tokens;
      allowance.cachedTokens += reply.cachedTokens;
      return reply;
    } catch (error) {
      const [wait, ...later] = waits;
      if (!(error instanceof BrokenReplyError) || !wait || signal.aborted) throw error;
      tell({ type: 'retry', cause: error.message });
      await sleep(wait, undefined, { signal });
      return this.#ask(question, allowance, later);
    }
  }
}

function noRoom(overhead: number, contextTokens: number): WontedError {
  return new WontedError(
    'bad-setting',
    `The instructions and tools alone take ${overhead} tokens, and the context has ` +
      `${contextTokens}. Allow a larger one, or resume with a model that has a larger window.`,
  );
}
