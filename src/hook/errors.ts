import { appendFileSync, statSync } from 'node:fs';
import { messageOf } from '../text/error.ts';
import { hookPath, PRIVATE, textIn, withFolder, writeWhole } from './files.ts';

/** One line of `hook/errors.jsonl`. */
export interface HookError {
  at: string;
  host: string;
  message: string;
}

const MOST_BYTES = 64_000;
const KEPT_LINES = 20;
const MESSAGE_LENGTH = 500;

export function logError(home: string, host: string, error: unknown): void {
  const path = withFolder(hookPath(home, 'errors.jsonl'));
  const message = messageOf(error).slice(0, MESSAGE_LENGTH);
  const line: HookError = { at: new Date().toISOString(), host, message };
  appendFileSync(path, `${JSON.stringify(line)}\n`, PRIVATE);
  if (statSync(path).size <= MOST_BYTES) return;
  writeWhole(path, textIn(path).split('\n').slice(-KEPT_LINES).join('\n'));
}
