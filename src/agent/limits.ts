import type { TaskLimits, TaskReport } from '../library/api/agent.ts';
import { billedTokens } from '../model/meter.ts';
import { MAX_OUTPUT_TOKENS } from '../model/metered.ts';
import { badInput } from '../text/error.ts';
import type { Call } from './agent-model.ts';
import type { Result } from './calls.ts';

const DEFAULTS: TaskLimits = {
  steps: 100,
  tokens: 1_000_000,
  seconds: 1800,
  contextTokens: 180_000,
};
const MOST_SAME_FAILURES = 3;
/** A timer cannot wait much longer. */
const MOST_SECONDS = 20 * 24 * 3600;

/** The room for one answer in a window of this size. */
export const outputTokensIn = (window: number) =>
  Math.min(MAX_OUTPUT_TOKENS, Math.ceil(window / 4));

export function limitsOf(given: Partial<TaskLimits> = {}, window: number): TaskLimits {
  function limit(name: keyof TaskLimits): number {
    const value = given[name] ?? DEFAULTS[name];
    if (typeof value === 'number' && value > 0) return value;
    throw badInput(`The limit on ${name} must be a number above 0.`);
  }
  return {
    steps: limit('steps'),
    tokens: limit('tokens'),
    seconds: Math.min(limit('seconds'), MOST_SECONDS),
    contextTokens: Math.min(limit('contextTokens'), window - outputTokensIn(window)),
  };
}

/** What one turn has spent, and whether it must stop. */
export class Allowance {
  steps = 0;
  tokens = 0;
  cachedTokens = 0;
  /** Aborts when the caller's signal does, or the time is up. */
  readonly signal: AbortSignal;
  readonly #limits: TaskLimits;
  readonly #timeout: AbortSignal;
  readonly #start = performance.now();
  #failure = { text: '', times: 0 };

  constructor(limits: TaskLimits, interruption?: AbortSignal) {
    this.#limits = limits;
    this.#timeout = AbortSignal.timeout(Math.ceil(limits.seconds * 1000));
    this.signal = interruption ? AbortSignal.any([this.#timeout, interruption]) : this.#timeout;
  }

  get seconds(): number {
    return Math.round(performance.now() - this.#start) / 1000;
  }

  /** A model that answers a failure with the very same call would do so up to the last step. */
  noteResult({ toolName, input }: Call, { output, failed }: Result): void {
    const text = failed ? JSON.stringify([toolName, input, output]) : '';
    const isAgain = failed && text === this.#failure.text;
    this.#failure = { text, times: isAgain ? this.#failure.times + 1 : 1 };
  }

  /** Why no further step may be taken, if that is so. */
  get stop(): Pick<TaskReport, 'status' | 'reason'> | undefined {
    if (this.#timeout.aborted) return { status: 'limit', reason: 'seconds' };
    if (this.signal.aborted) return { status: 'interrupted' };
    if (this.steps >= this.#limits.steps) return { status: 'limit', reason: 'steps' };
    const billed = billedTokens(this.tokens, this.cachedTokens);
    if (billed >= this.#limits.tokens) return { status: 'limit', reason: 'tokens' };
    if (this.#failure.times >= MOST_SAME_FAILURES) return { status: 'limit', reason: 'stuck' };
    return undefined;
  }
}
