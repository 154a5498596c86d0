import type { AssistantContent } from 'ai';
import { hiddenInList } from '../episode/scrub.ts';
import { REDACTED, redact } from '../text/redact.ts';
import { isSecretField } from '../text/secrets/by-field.ts';

export type ReplyPart = Exclude<AssistantContent, string>[number];

/** What the model said, fit to be stored. Its calls are made with the input that it gave. */
export function redactReply(parts: ReplyPart[]): ReplyPart[] {
  return parts.flatMap((part): ReplyPart[] => {
    if (part.type === 'text') return [{ ...part, text: redact(part.text) }];
    if (part.type === 'tool-call') return [{ ...part, input: redactInput(part.input) }];
    // Reasoning is signed, so it is kept whole or not at all.
    return part.type === 'reasoning' && redact(part.text) === part.text ? [part] : [];
  });
}

export function redactInput(input: unknown): unknown {
  return JSON.parse(JSON.stringify(input ?? {}), function (this: object, key, value) {
    if (Array.isArray(value)) return hiddenInList(value);
    if (typeof value !== 'string' || value === '') return value;
    return isSecretField(this, key, value) ? REDACTED : redact(value);
  });
}

/** To write the mark back would destroy the value that it stands for. */
export const holdsMark = (input: unknown) => JSON.stringify(input ?? {}).includes(REDACTED);
