import type { Text, Value } from '../procedure.ts';

/** `{{name}}` or `{{name.field}}`. After `{{!` it is plain text, and so is Go's `{{.Name}}`. */
const REFERENCE = /\{\{(!{0,9}) ?([^\s{}!.][^\s{}]{0,199}) ?\}\}/g;

/** The names that every procedure has, unless it gives them another meaning. */
export const BUILT_INS = ['profile', 'today', 'skill', 'output'] as const;

export function parseText(source: string): Text {
  const slots: { slot: string; prefix?: string }[] = [];
  let literal = '';
  let end = 0;
  for (const { 0: whole, 1: escapes, 2: slot = '', index } of source.matchAll(REFERENCE)) {
    literal += source.slice(end, index) + (escapes ? whole.replace('!', '') : '');
    end = index + whole.length;
    if (escapes) continue;
    slots.push({ slot, prefix: literal || undefined });
    literal = '';
  }
  const tail = literal + source.slice(end);
  return slots.reduceRight<Text>((rest, slot) => ({ ...slot, rest: rest || undefined }), tail);
}

/** The text as `parseText` reads it. */
export function sourceOf(text: Text): string {
  const escaped = (literal: string) => literal.replace(REFERENCE, (it) => `{{!${it.slice(2)}`);
  return joinText(text, (slot) => `{{${slot}}}`, escaped);
}

export function joinText(
  text: Text | undefined,
  forSlot: (slot: string) => string,
  forLiteral = (literal: string) => literal,
): string {
  if (typeof text !== 'object') return text ? forLiteral(text) : '';
  const join = (part?: Text) => joinText(part, forSlot, forLiteral);
  return join(text.prefix) + forSlot(text.slot) + join(text.rest);
}

export function slotsIn(value: Value | undefined): string[] {
  if (typeof value !== 'object') return [];
  if ('slot' in value) return [value.slot, ...slotsIn(value.rest)];
  return ('list' in value ? value.list : Object.values(value.map)).flatMap(slotsIn);
}

/** The value as plain data, with `forText` applied to each of its texts. */
export function mapTexts(value: Value, forText: (text: Text) => unknown): unknown {
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  if (typeof value === 'string' || 'slot' in value) return forText(value);
  if ('list' in value) return value.list.map((item) => mapTexts(item, forText));
  return mapFields(value.map, (field) => mapTexts(field, forText));
}

/** A slot that stands alone keeps the type of its value. */
export function filled(value: Value, lookUp: (slot: string) => unknown): unknown {
  return mapTexts(value, (text) => {
    if (typeof text === 'object' && !text.prefix && !text.rest) return lookUp(text.slot);
    return joinText(text, (slot) => asText(lookUp(slot)));
  });
}

/** A list has a line for each item, and anything else with parts is JSON. */
export function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join('\n');
  return value && typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
}

export function mapFields<From, To>(
  fields: Record<string, From>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(fields).map(([name, it]) => [name, change(it, name)]));
}

/** The name that a slot like `items.0.owner` starts from. */
export const rootOf = (slot: string) => slot.replace(/\..*/, '');
