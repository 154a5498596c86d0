import { assemble } from '../../episode/assembler.ts';
import type { Entry } from '../../episode/entry.ts';
import type { Episode } from '../../episode/episode.ts';
import { contentId } from '../../text/hash.ts';
import { isoTimeOf, objectOf } from '../json.ts';
import { entriesOfMessage, isMessage, type MessageEntry } from './message.ts';

export interface Conversation {
  /** In OpenAI's chat or Responses form, or in Anthropic's. */
  messages: unknown[];
  success?: boolean | null | undefined;
  /** Give one when the conversation may be recorded again as it grows. */
  id?: string | undefined;
  /** When it took place. */
  at?: string | Date | undefined;
}

/** The episodes of one conversation. Throws an error that says what is malformed. */
export function episodesOfConversation(conversation: Conversation): Episode[] {
  const { id } = objectOf(conversation);
  const origin = id == null ? { place: '' } : { id: String(id) };
  return assemble('messages', entriesOfConversation(conversation, origin));
}

/** A conversation is known by an `id` that it keeps, or else by its `place` and its content. */
export function entriesOfConversation(
  conversation: unknown,
  origin: { id: string } | { place: string },
): Entry[] {
  const { messages, success, at: time } = objectOf(conversation);
  if (success != null && typeof success !== 'boolean') {
    throw new Error('"success" must be true or false');
  }
  const at = isoTimeOf(time);
  if (time != null && !at) throw new Error('"at" must be an ISO time');

  const turns = turnsOf(messages);
  // Each key covers all that came before, so a conversation that grows keeps its earlier episodes.
  let key = 'id' in origin ? origin.id : `${origin.place} ${at}`;
  const keys = turns.map((turn) => {
    key = contentId(key, 'id' in origin ? turn.text : JSON.stringify(turn));
    return key;
  });
  const session = 'id' in origin ? contentId(origin.id) : key;
  const verdict: Entry[] = success == null ? [] : [{ kind: 'verdict', success }];
  const entries = turns.flatMap(({ text, work }, index): Entry[] => [
    {
      kind: 'request',
      key: keys[index] ?? '',
      session,
      start: text ? 'typed' : 'delegation',
      text,
      at,
    },
    ...work,
    ...verdict,
  ]);
  return [...entries, { kind: 'end' }];
}

interface Turn {
  /** Empty for work that no user asked for. */
  text: string;
  work: Entry[];
}

function turnsOf(messages: unknown): Turn[] {
  if (!Array.isArray(messages)) throw new Error('"messages" must be a list');
  const turns: Turn[] = [];
  for (const entry of messages.flatMap(checkedEntries)) {
    if (entry.kind === 'request') turns.push({ text: entry.text, work: [] });
    else if (turns.length === 0 && entry.kind === 'call') turns.push({ text: '', work: [entry] });
    else turns.at(-1)?.work.push(entry);
  }
  return turns;
}

function checkedEntries(message: unknown, index: number): MessageEntry[] {
  if (isMessage(message) || objectOf(message).role === 'assistant') {
    return entriesOfMessage(objectOf(message));
  }
  throw new Error(`message ${index + 1} must be an object with a "role" and "content"`);
}
