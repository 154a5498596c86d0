import { APICallError } from '@ai-sdk/provider';
import { RetryError } from 'ai';
import { messageOf, WontedError } from '../text/error.ts';
import { anyOf } from '../text/patterns.ts';
import { redact } from '../text/redact.ts';

/** The SDK obeys a `Retry-After` below this. It would ignore a longer one, and retry too soon. */
const LONGEST_WAIT_SECONDS = 60;
const MAX_CAUSE_LENGTH = 400;
const UNREACHED = new Set(['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'ENETUNREACH']);

/** Providers share no code for it. It is matched against their words in lower case. */
const TOO_LONG = anyOf(
  /(?:prompt|input) (?:\([^)]{1,30}\) )?(?:is )?too long/,
  /context[ _](?:length|window|size|limit)/,
  /max(?:imum)? (?:model|prompt|allowed input) length|prompt exceeds max length/,
  /token count .{0,40}exceeds|exceeded model token limit/,
  /reduce the length of the messages|range of input length/,
);

/** The prompt does not fit the model's window. */
export class TooLongError extends WontedError {}

/** Whether the request surely cost nothing. */
export function wasRefused(error: unknown): boolean {
  if (error instanceof WontedError) return error.code === 'no-model';
  if (!APICallError.isInstance(error)) return false;
  const { code = '' } = (error.cause ?? {}) as { code?: string };
  return (error.statusCode ?? 0) >= 400 || UNREACHED.has(code);
}

/** Corrects the SDK's view of what is worth another try. */
export function forRetry(error: unknown): unknown {
  if (!APICallError.isInstance(error)) return error;
  if (error.statusCode === 200) {
    const message = 'its answer was cut off or unreadable';
    return new APICallError({ ...error, message, isRetryable: true });
  }
  const wait = secondsToWait(error.responseHeaders?.['retry-after'] ?? '');
  if (wait < LONGEST_WAIT_SECONDS) return error;
  const message = `it asks for a wait of ${Math.ceil(wait)} s. ${error.message}`;
  return new APICallError({ ...error, message, isRetryable: false });
}

/** The header holds seconds or a date. */
function secondsToWait(retryAfter: string): number {
  const seconds = Number(retryAfter);
  return Number.isNaN(seconds) ? (Date.parse(retryAfter) - Date.now()) / 1000 || 0 : seconds;
}

/** The SDK's own error holds the whole request, so only its cause is passed on. */
export function explained(model: string, error: unknown): WontedError {
  const last = RetryError.isInstance(error) ? error.lastError : error;
  if (last instanceof WontedError) return last;
  const status = APICallError.isInstance(last) ? (last.statusCode ?? 0) : 0;
  const cause = redact(causeOf(last)).slice(0, MAX_CAUSE_LENGTH);
  const failed = status >= 400 ? `failed with HTTP ${status}` : 'failed';
  const isTooLong = status === 413 || (status !== 429 && TOO_LONG.test(cause.toLowerCase()));
  const Failure = isTooLong ? TooLongError : WontedError;
  return new Failure('model-failed', `${model} ${failed}: ${cause}`);
}

/** The SDK's message lacks an error body that it cannot parse. In a stream, errors are data. */
function causeOf(error: unknown): string {
  if (!APICallError.isInstance(error)) {
    return error instanceof Object && !(error instanceof Error)
      ? JSON.stringify(error)
      : messageOf(error);
  }
  const { message, responseBody = '', data, statusCode = 0 } = error;
  return statusCode >= 400 && !data ? `${message} ${responseBody}`.trim() : message;
}
