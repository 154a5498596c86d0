import type { Entry } from '../../episode/entry.ts';
import type { HistoryFormat } from '../format.ts';
import {
  isObject,
  type JsonObject,
  objectOf,
  objectsOf,
  parseOrUndefined,
  stringOf,
  textOf,
} from '../json.ts';
import { requestEntries } from '../session.ts';
import { branchTo, documentEntry } from './thread.ts';

/** The others are reasoning, tool traffic and the user's custom instructions. */
const SAID = new Set(['text', 'multimodal_text']);
/** Private-use characters enclose a reference to a source. */
const CITATION = /\ue200[^\ue200\ue201]*\ue201/g;

export const format: HistoryFormat = {
  recognizes: (record) => isObject(record) && isObject(record.mapping) && 'create_time' in record,
  translator: () => ({ translate: (record) => translate(objectOf(record)) }),
};

function translate(conversation: JsonObject): Entry[] {
  const { mapping, current_node, conversation_id, id, create_time } = conversation;
  if (!isObject(mapping)) throw new Error('a conversation has no "mapping"');
  const nodes = new Map(Object.entries(mapping).map(([key, node]) => [key, objectOf(node)]));
  const last = nodes.get(stringOf(current_node)) ?? latestOf([...nodes.values()]);
  const session = { id: `chatgpt:${conversation_id ?? id ?? create_time}` };

  const entries = branchTo(last, ({ parent }) => nodes.get(stringOf(parent))).flatMap((node) => {
    const message = objectOf(node.message);
    const { content_type, parts, text: code } = objectOf(message.content);
    const { role } = objectOf(message.author);
    const text = textOf(parts ?? code);
    const recipient = stringOf(message.recipient) || 'all';
    if (objectOf(message.metadata).is_visually_hidden_from_conversation) return [];
    if (recipient.startsWith('canmore.')) return canvasEntries(text);
    if (recipient !== 'all' || !SAID.has(stringOf(content_type))) return [];
    if (role === 'assistant') return { kind: 'reply', text: text.replace(CITATION, '') } as const;
    if (role !== 'user') return [];
    const time = Number(message.create_time ?? create_time ?? Number.NaN);
    return requestEntries(session, { key: stringOf(message.id ?? node.id), text, time });
  });
  return [...entries, { kind: 'end' }];
}

function latestOf(nodes: JsonObject[]): JsonObject | undefined {
  const timeOf = ({ message }: JsonObject) => Number(objectOf(message).create_time ?? 0);
  return nodes.toSorted((a, b) => timeOf(a) - timeOf(b)).at(-1);
}

/** A new canvas, or one that is written anew. Other updates are patterns, which are not run. */
function canvasEntries(json: string): Entry[] {
  const { type, content, updates } = objectOf(parseOrUndefined(json));
  const whole = objectsOf(updates).findLast(({ pattern }) => pattern === '.*')?.replacement;
  const text = stringOf(type === 'document' ? content : whole);
  return text ? [documentEntry(text)] : [];
}
