import { appendFileSync, statSync } from 'node:fs';
import { parseOrUndefined } from '../hosts/json.ts';
import type { Recall } from '../recall/answer.ts';
import { PRIVATE, readOwn, withFolder } from '../store/own-files.ts';
import { replaceFile } from '../store/replace-file.ts';
import { ifWritable, messageOf } from '../text/error.ts';
import { hookPath } from './files.ts';

export interface HookError {
  at: string;
  host: string;
  message: string;
}

/** What recall made of a prompt. It never holds the prompt. */
export interface HookDecision {
  at: string;
  session: string;
  decision: Recall['decision'];
  /** The id of the best match, also of one that fell short. */
  skill?: string;
  score?: number;
}

/** Each is a file of JSON lines. */
interface Logs {
  errors: HookError;
  decisions: HookDecision;
}

const MOST_BYTES = 64_000;
const KEPT_LINES = { errors: 20, decisions: 200 };
const MESSAGE_LENGTH = 500;

export function log<Name extends keyof Logs>(home: string, name: Name, line: Logs[Name]): void {
  ifWritable(() => {
    const path = withFolder(hookPath(home, `${name}.jsonl`));
    appendFileSync(path, `${JSON.stringify(line)}\n`, PRIVATE);
    if (statSync(path).size <= MOST_BYTES) return;
    replaceFile(path, readOwn(path).split('\n').slice(-KEPT_LINES[name]).join('\n'));
  });
}

export function logError(home: string, host: string, error: unknown): void {
  const message = messageOf(error).slice(0, MESSAGE_LENGTH);
  log(home, 'errors', { at: new Date().toISOString(), host, message });
}

/** Oldest first. */
export function readLog<Name extends keyof Logs>(home: string, name: Name): Logs[Name][] {
  const lines = readOwn(hookPath(home, `${name}.jsonl`)).split('\n');
  return lines.flatMap((line) => parseOrUndefined(line) ?? []) as Logs[Name][];
}
