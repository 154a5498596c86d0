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

export const DISK_FULL = 'the disk is full. Free some space and try again';
export const READ_ONLY = 'it is read-only. Make it writable and try again';

const WRITE_FAULTS: Record<string, string> = {
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  EROFS: READ_ONLY,
};

/** Like `ENOENT`, or empty. */
export const codeOf = (error: unknown) =>
  String((error as NodeJS.ErrnoException | undefined)?.code ?? '');

/** In plain words, if it is the disk that took no write. */
export const writeFault = (error: unknown): string | undefined => WRITE_FAULTS[codeOf(error)];

/** For a write that can be done without. Where there is no room or no right, it is left out. */
export function ifWritable<Result>(write: () => Result): Result | undefined {
  try {
    return write();
  } catch (error) {
    // Where it makes several folders, Node reports a read-only disk as a missing one.
    const isFolder = (error as NodeJS.ErrnoException).syscall === 'mkdir';
    if (isFolder || writeFault(error) || codeOf(error) === 'EACCES') return undefined;
    throw error;
  }
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const fault = writeFault(error);
  if (!fault) return error.message;
  return `Cannot write ${(error as NodeJS.ErrnoException).path ?? 'a file'}: ${fault}.`;
}
