export type ErrorCode =
  | 'bad-input'
  | 'bad-setting'
  | 'bad-database'
  | 'no-database'
  | 'bad-index'
  | 'newer-database'
  | 'busy'
  | 'no-model'
  | 'model-failed'
  | 'daily-cap'
  | 'context-full'
  | 'no-download'
  | 'unknown-skill'
  | 'wrong-state';

/** A failure that the user can put right. The code is stable; the message says what to do. */
export class WontedError extends Error {
  override readonly name = 'WontedError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const badInput = (message: string, options?: ErrorOptions) =>
  new WontedError('bad-input', message, options);

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
