import type { CallEntry, Entry, ResultEntry } from '../../episode/entry.ts';
import { withoutInjected } from '../../hosts/injected.ts';
import { argumentsOf, objectOf, stringOf } from '../../hosts/json.ts';
import { callOf, resultOf } from '../../hosts/messages/message.ts';
import type { Message, Part } from '../../library/api/middleware.ts';
import { contentId } from '../../text/hash.ts';

/** One request of the user, and the work on it so far. */
export interface Turn {
  /** It does not depend on the turns before, which an application may trim away. */
  key: string;
  request: string;
  /** Where the request stands in the prompt. */
  place: number;
  work: Entry[];
}

export function turnsOf(session: string, prompt: Message[]): Turn[] {
  const turns: Turn[] = [];
  const timesAsked = new Map<string, number>();
  for (const [place, { role, content }] of prompt.entries()) {
    if (typeof content === 'string') continue;
    if (role !== 'user') {
      turns.at(-1)?.work.push(...workIn(content));
      continue;
    }
    const request = withoutInjected(textIn(content)).trim();
    if (!request) continue;
    const times = timesAsked.get(request) ?? 0;
    timesAsked.set(request, times + 1);
    turns.push({ key: contentId(session, request, String(times)), request, place, work: [] });
  }
  return turns;
}

/** What a message of the model or of its tools adds to a turn. */
export function workIn(parts: Part[]): Entry[] {
  const calls = parts.flatMap((part): Entry[] => {
    if (part.type === 'tool-call') return [callIn(part)];
    return part.type === 'tool-result' ? [resultIn(part)] : [];
  });
  return [{ kind: 'reply', text: textIn(parts) }, ...calls];
}

function textIn(parts: Part[]): string {
  return parts.flatMap(({ type, text }) => (type === 'text' && text) || []).join('\n');
}

/** To look for a skill is no step of the work, and to read one is to be guided by it. */
function callIn({ toolCallId: id = '', toolName, input }: Part): CallEntry {
  if (toolName === 'search_skills') return { kind: 'call', id, uses: [] };
  if (toolName !== 'read_skill') return callOf(id, toolName, input);
  const name = stringOf(argumentsOf(input).name);
  return { kind: 'call', id, uses: name ? [{ kind: 'skill', name, args: '' }] : [] };
}

function resultIn({ toolCallId: id = '', toolName, output, result, isError }: Part): ResultEntry {
  const { type, value = result, reason } = objectOf(output);
  if (type === 'execution-denied') {
    return { kind: 'result', id, status: 'refused', output: '', said: stringOf(reason) };
  }
  const hasFailed = isError || stringOf(type).startsWith('error-') || undefined;
  return resultOf(id, toolName === 'read_skill' ? '' : value, hasFailed);
}
