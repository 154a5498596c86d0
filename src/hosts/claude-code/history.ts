import type { Entry, RequestEntry } from '../../episode/entry.ts';
import { standInOfHost } from '../../episode/stand-in.ts';
import type { HistoryFormat, Memory } from '../format.ts';
import { offersIn } from '../injected.ts';
import type { JsonObject } from '../json.ts';
import {
  isoTimeOf,
  objectOf,
  objectsOf,
  parseOrUndefined,
  stringOf,
  textOf,
  textsOf,
} from '../json.ts';
import { usageEntries } from '../usage.ts';
import { type Prompt, readPrompt } from './prompt.ts';
import { callOf, resultsOf } from './tools.ts';

/** Records that name no session, and may be all that a file holds. */
const BOOKKEEPING = new Set(['summary', 'file-history-snapshot']);
/** No brace comes before the type, so it is the record's own. */
const UNNEEDED = /^\{[^{]*"type":"(?:progress|file-history-snapshot|system)"/;
const RESULT_COPY = Buffer.from(',"toolUseResult":');

export const format: HistoryFormat = {
  recognizes(value) {
    const { type, sessionId } = objectOf(value);
    return typeof type === 'string' && (typeof sessionId === 'string' || BOOKKEEPING.has(type));
  },
  translator: (memory) => ({ translate: (record) => translate(objectOf(record), memory), skim }),
};

/** Most of a transcript's bytes are progress records and a second copy of each tool result. */
function skim(line: Buffer): unknown {
  if (UNNEEDED.test(line.toString('latin1', 0, 400))) return null;
  const copy = line.length > 2000 ? line.indexOf(RESULT_COPY) : -1;
  if (copy < 0) return undefined;
  const record = objectOf(parseOrUndefined(`${line.toString('utf8', 0, copy)}}`));
  const isComplete = record.type === 'user' && 'isSidechain' in record;
  return isComplete && objectsOf(objectOf(record.message).content).some(isResult)
    ? record
    : undefined;
}

function translate(record: JsonObject, memory: Memory): Entry[] {
  const { type } = record;
  if (type !== 'user' && type !== 'assistant' && type !== 'attachment') return [];
  // Early versions wove subagents into the main file, where their work cannot be told apart.
  memory.isSubagent ??= record.isSidechain === true;
  if (memory.isSubagent !== (record.isSidechain === true)) return [];
  memory.folder ||= stringOf(record.cwd);

  const { content } = objectOf(record.message);
  if (type === 'assistant') return withRequest(assistantEntries(record, content), record, memory);
  if (type === 'user') return userEntries(record, content, memory);
  const { commandMode, prompt, type: attached, content: added } = objectOf(record.attachment);
  if (stringOf(attached).startsWith('hook_')) return offersIn(textOf(added));
  const isQueued = attached === 'queued_command' && commandMode === 'prompt';
  return isQueued ? userEntries(record, prompt, memory) : [];
}

function assistantEntries(record: JsonObject, content: unknown): Entry[] {
  if (record.isApiErrorMessage || objectOf(record.message).model === '<synthetic>') return [];
  const text = textOf(content);
  const calls = objectsOf(content)
    .filter((block) => block.type === 'tool_use')
    .map((block) => callOf(block, stringOf(record.cwd)));
  const work = [...calls, ...usageOf(record)];
  return text ? [{ kind: 'reply', text }, ...work] : work;
}

/** Each line of a reply repeats it, under the same message id. */
function usageOf({ message, uuid }: JsonObject): Entry[] {
  const { id = uuid, usage } = objectOf(message);
  const { input_tokens, cache_creation_input_tokens, output_tokens } = objectOf(usage);
  return usageEntries(id, [input_tokens, cache_creation_input_tokens, output_tokens]);
}

function userEntries(record: JsonObject, content: unknown, memory: Memory): Entry[] {
  const results = objectsOf(content).filter(isResult);
  if (results.length > 0) return results.flatMap(resultsOf);
  if (record.isCompactSummary) return [];
  if (record.isMeta) return offersIn(textOf(content));
  const { prompt, entries } = readPrompt(textsOf(content));
  if (!prompt) return withRequest(entries, record, memory);
  if (memory.isSubagent && prompt.text === 'Warmup') {
    memory.isWarmup = true;
    return [];
  }
  return [requestOf(byAuthor(prompt, record), record, memory), ...entries];
}

function byAuthor(prompt: Prompt, record: JsonObject): Prompt {
  const origin = objectOf(record.origin).kind ?? 'human';
  if (record.planContent) return { start: 'plan', text: prompt.text };
  const isMachines = record.isSidechain || origin !== 'human' || record.promptSource === 'system';
  return isMachines ? { start: 'delegation', text: prompt.text } : prompt;
}

/** A file can open on work whose request lies in another, as after a compaction. */
function withRequest(entries: Entry[], record: JsonObject, memory: Memory): Entry[] {
  const isWork = entries.some(({ kind }) => kind === 'call');
  if (memory.hasRequest || memory.isWarmup || !isWork) return entries;
  return [requestOf({ start: 'delegation', text: '' }, record, memory), ...entries];
}

function requestOf(prompt: Prompt, record: JsonObject, memory: Memory): RequestEntry {
  memory.hasRequest = true;
  const folder = stringOf(memory.folder);
  const at = isoTimeOf(record.timestamp);
  return {
    kind: 'request',
    ...prompt,
    key: `${stringOf(record.uuid) || at} ${prompt.text.slice(0, 200)}`,
    session: stringOf(record.sessionId),
    at,
    workplace: { folder: folder || standInOfHost('claude-code') },
  };
}

const isResult = (block: JsonObject) => block.type === 'tool_result';
