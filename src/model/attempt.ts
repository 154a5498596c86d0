import type { Tokens } from '../store/model-calls.ts';
import { WontedError } from '../text/error.ts';
import { forRetry, wasRefused } from './failure.ts';
import { reserve } from './meter.ts';
import type { Setup } from './model.ts';

/** One request to a provider, under the daily cap and the time-out. */
export interface Attempt {
  signal: AbortSignal;
  restartTimeout(): void;
  /** Without a count, all that was reserved stays booked: the provider may have billed it. */
  end(used?: Tokens): Promise<void>;
  /** Ends it and throws, if the work fails. */
  run<Result>(work: () => PromiseLike<Result>): Promise<Result>;
}

export async function beginAttempt(
  setup: Setup,
  most: Tokens,
  outer?: AbortSignal,
): Promise<Attempt> {
  outer?.throwIfAborted();
  const settle = await reserve(setup, most);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(timedOut(setup)), setup.timeoutSeconds * 1000);
  timer.unref();
  const signal = outer ? AbortSignal.any([outer, timeout.signal]) : timeout.signal;

  async function end(used?: Tokens): Promise<void> {
    clearTimeout(timer);
    if (used) await settle(used);
  }

  async function run<Result>(work: () => PromiseLike<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      await end(wasRefused(error) ? { input: 0, output: 0 } : undefined);
      throw signal.aborted ? signal.reason : forRetry(error);
    }
  }
  return { signal, restartTimeout: () => timer.refresh(), end, run };
}

function timedOut({ name, timeoutSeconds }: Setup): WontedError {
  const advice = 'To wait longer: wonted config model-timeout SECONDS';
  return new WontedError('model-failed', `${name} was silent for ${timeoutSeconds} s. ${advice}`);
}
