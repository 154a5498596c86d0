import type { Entry, RequestEntry, ResultEntry, ToolUse } from '../episode/entry.ts';
import type { Start } from '../episode/episode.ts';
import { offersIn, withoutInjected } from './injected.ts';
import { isoTimeOf } from './json.ts';

/** What holds for every request of one session. */
export interface Session {
  /** A subagent's is that of its parent. */
  id: string;
  folder?: string | undefined;
  /** A program wrote its prompts. */
  isDelegated?: boolean;
  user?: string | undefined;
}

export interface UserMessage {
  /** With the text, it is the same in every copy of this message, and in no other. */
  key: string;
  /** Without what the host added. */
  text: string;
  time?: unknown;
  /** The slash command or skill that was typed before the text. */
  command?: string | undefined;
  /** The host wrote it, to start on an approved plan. */
  isPlan?: boolean;
}

/** The request in a user message, if it has one, and the skills that were offered with it. */
export function requestEntries(session: Session, message: UserMessage): Entry[] {
  const text = withoutInjected(message.text).trim();
  const requests = text || message.command ? [requestOf(session, { ...message, text })] : [];
  return [...requests, ...offersIn(message.text)];
}

/** For hosts that log a slash command as it was typed. */
export function partCommand(typed: string): Pick<UserMessage, 'text' | 'command'> {
  const [, command, text = typed] = /^\/([\w:-]+)(?:\s|$)(.*)/s.exec(typed) ?? [];
  return { command, text };
}

/** A whole session. It can open on work whose request lies elsewhere, as after a compaction. */
export function sessionEntries(session: Session, entries: Entry[], time?: unknown): Entry[] {
  const first = entries.find(({ kind }) => kind === 'request' || kind === 'call');
  if (first?.kind !== 'call') return [...entries, { kind: 'end' }];
  const key = `${session.id} ${time} ${first.id}`;
  const opening = requestOf({ ...session, isDelegated: true }, { key, text: '', time });
  return [opening, ...entries, { kind: 'end' }];
}

/** A call with its result, for hosts that keep the two together. */
export function callEntries(id: string, uses: ToolUse[], result: Result): Entry[] {
  return [{ kind: 'call', id, uses }, ...resultEntries(id, result)];
}

/** After a failure, some hosts put the hook's offer into the tool's output. */
export function resultEntries(id: string, result: Result): Entry[] {
  const output = withoutInjected(result.output);
  return [{ kind: 'result', id, ...result, output }, ...offersIn(result.output)];
}

export type Result = Pick<ResultEntry, 'status' | 'output' | 'said'>;

function requestOf(session: Session, message: UserMessage): RequestEntry {
  const { id, folder, user } = session;
  const { key, text, time, command } = message;
  return {
    kind: 'request',
    key: `${key} ${text.slice(0, 200)}`,
    session: id,
    start: startOf(session, message),
    text,
    ...(command && { command }),
    at: isoTimeOf(time),
    workplace: folder ? { folder } : undefined,
    user,
  };
}

function startOf({ isDelegated }: Session, { isPlan, command }: UserMessage): Start {
  if (isDelegated) return 'delegation';
  if (isPlan) return 'plan';
  return command ? 'command' : 'typed';
}
