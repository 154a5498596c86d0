import type { Entry, RequestEntry } from '../../episode/entry.ts';
import { normalizeRemote } from '../../episode/paths.ts';
import { standInOfHost } from '../../episode/stand-in.ts';
import type { HistoryFormat, Memory, Translator } from '../format.ts';
import { OFFER_TAG, offersIn } from '../injected.ts';
import {
  isObject,
  isoTimeOf,
  type JsonObject,
  objectOf,
  stringOf,
  textOf,
  textsOf,
} from '../json.ts';
import { inside } from '../tags.ts';
import { usageEntries } from '../usage.ts';
import { Calls } from './calls.ts';
import { type Prompt, readPrompt } from './prompt.ts';

const RECORD_HEAD = /^\{[^{]*"type":"(\w+)","payload":\{(?:"type":"(\w+)"(,"role":"developer")?)?/;
const EVENTS = new Set([
  'task_started',
  'user_message',
  'turn_aborted',
  'thread_rolled_back',
  'token_count',
]);

export const format: HistoryFormat = {
  recognizes(value) {
    const record = objectOf(value);
    const isWrapped = typeof record.type === 'string' && isObject(record.payload);
    return isWrapped || 'record_type' in record || isOldHeader(record);
  },
  translator: (memory) => new Rollout(memory),
};

class Rollout implements Translator {
  readonly #memory: Memory;
  #calls = new Calls();

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  skim(line: Buffer): null | undefined {
    const [, type, subtype, isDevelopers] = RECORD_HEAD.exec(line.toString('latin1', 0, 200)) ?? [];
    if (type === 'event_msg') return subtype && !EVENTS.has(subtype) ? null : undefined;
    if (type === 'session_meta') return this.#memory.id ? null : undefined;
    const isUnneeded = type === 'world_state' || type === 'compacted' || subtype === 'reasoning';
    if (isDevelopers) return line.includes(`<${OFFER_TAG}>`) ? undefined : null;
    return isUnneeded ? null : undefined;
  }

  translate(value: unknown): Entry[] {
    const record = objectOf(value);
    // The old form has no wrapper.
    const item = isObject(record.payload) ? record.payload : record;
    const at = record.timestamp;
    if (record.type === 'session_meta' || isOldHeader(record)) this.#noteSession(item);
    else if (record.type === 'turn_context' || item.type === 'task_started') this.#noteTurn(item);
    else if (this.#memory.isSubagent && this.#isCopied()) return [];
    else if (record.type === 'event_msg') return this.#eventEntries(item, at);
    else if (item.role === 'user') return this.#userEntries(textsOf(item.content), 'item', at);
    else if (item.role === 'developer') return offersIn(textOf(item.content));
    else return this.#agentEntries(item);
    return [];
  }

  /** Only the first one counts: a fork goes on with a copy of its parent's. */
  #noteSession(meta: JsonObject): void {
    if (this.#memory.id) return;
    const spawn = objectOf(objectOf(objectOf(meta.source).subagent).thread_spawn);
    const isSubagent = isObject(meta.source) && 'subagent' in meta.source;
    Object.assign(this.#memory, {
      id: stringOf(meta.id),
      parent: stringOf(spawn.parent_thread_id ?? meta.forked_from_id ?? meta.session_id),
      startedAt: isoTimeOf(meta.timestamp),
      folder: stringOf(meta.cwd),
      remote: normalizeRemote(stringOf(objectOf(meta.git).repository_url)),
      isSubagent,
      isScripted: meta.source === 'mcp' || meta.thread_source === 'automation',
    });
  }

  #noteTurn({ turn_id: turn, cwd }: JsonObject): void {
    this.#memory.folder ||= stringOf(cwd);
    if (typeof turn !== 'string' || turn === this.#memory.turn) return;
    Object.assign(this.#memory, { turn, requestsInTurn: 0, lastLoggedAs: undefined });
  }

  /** A turn from before its thread began was copied from the parent. */
  #isCopied(): boolean {
    return timeInId(this.#memory.turn) < timeInId(this.#memory.id);
  }

  #eventEntries(event: JsonObject, at: unknown): Entry[] {
    if (event.type === 'user_message') {
      return this.#userEntries([stringOf(event.message)], 'event', at);
    }
    if (event.type === 'token_count') return this.#usageEntries(objectOf(event.info));
    const isAbort = event.type === 'turn_aborted' && event.reason === 'interrupted';
    return isAbort || event.type === 'thread_rolled_back' ? [{ kind: 'interrupt' }] : [];
  }

  /** A count is logged again when only the rate limits change, also in the next turn. */
  #usageEntries(info: JsonObject): Entry[] {
    const { total_tokens: total } = objectOf(info.total_token_usage);
    if (typeof total !== 'number' || total === this.#memory.tokens) return [];
    this.#memory.tokens = total;
    const last = objectOf(info.last_token_usage);
    return usageEntries(total, [last.input_tokens, last.output_tokens], last.cached_input_tokens);
  }

  #userEntries(texts: string[], loggedAs: 'item' | 'event', at: unknown): Entry[] {
    const memory = this.#memory;
    memory.folder ||= inside(inside(texts.join(''), 'environment_context') ?? '', 'cwd');
    const { prompt, entries } = readPrompt(texts);
    if (!prompt) return entries;
    // Most versions log each request twice, once in each way.
    const isEcho = memory.lastLoggedAs !== undefined && memory.lastLoggedAs !== loggedAs;
    memory.lastLoggedAs = isEcho ? undefined : loggedAs;
    return isEcho ? texts.flatMap(offersIn) : [this.#request(prompt, at), ...entries];
  }

  #agentEntries(item: JsonObject): Entry[] {
    const isReply = item.role === 'assistant';
    const entries: Entry[] = isReply
      ? [{ kind: 'reply', text: textOf(item.content) }]
      : this.#calls.translate(item);
    if (entries.length > 0) this.#memory.lastLoggedAs = undefined;
    return entries;
  }

  #request(prompt: Prompt, at: unknown): RequestEntry {
    const { id, parent, turn, isSubagent, isScripted, startedAt, folder, remote } = this.#memory;
    const count = Number(this.#memory.requestsInTurn ?? 0);
    this.#memory.requestsInTurn = count + 1;
    this.#calls = new Calls();
    const isCopied = this.#isCopied();
    // Some versions number their turns, and a number is unique only in its thread.
    const scope = stringOf(turn).length > 30 && !isSubagent ? turn : `${id} ${turn}`;
    return {
      kind: 'request',
      key: `${scope} ${count} ${prompt.text.slice(0, 200)}`,
      session: stringOf(((isSubagent || isCopied) && parent) || id),
      start: isSubagent || isScripted ? 'delegation' : prompt.start,
      text: prompt.text,
      at: isCopied ? isoTimeOf(timeInId(turn)) : (isoTimeOf(at) ?? isoTimeOf(startedAt)),
      workplace: {
        folder: stringOf(folder) || standInOfHost('codex'),
        ...(remote ? { remote: String(remote) } : {}),
      },
    };
  }
}

function isOldHeader(record: JsonObject): boolean {
  return (
    !('type' in record) && 'instructions' in record && 'timestamp' in record && !record.messages
  );
}

/** A version 7 UUID starts with its time, which a copy keeps while its timestamps are new. */
function timeInId(id: unknown): number {
  const [, high, low] = /^([\da-f]{8})-([\da-f]{4})-7/.exec(stringOf(id)) ?? [];
  return high ? Number.parseInt(high + low, 16) : Number.NaN;
}
