export type JsonObject = Record<string, unknown>;

// Hosts change their records from version to version. These read a field of any shape safely,
// at a fraction of the cost of a schema.

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function stringOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function objectsOf(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** The texts of a message's content, which is a string or a list of parts. */
export function textsOf(content: unknown): string[] {
  if (!Array.isArray(content)) return typeof content === 'string' ? [content] : [];
  return content.flatMap((part) => stringOf(isObject(part) ? part.text : part) || []);
}

export function textOf(content: unknown): string {
  return typeof content === 'string' ? content : textsOf(content).join('\n');
}

export function parseOrUndefined(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** A call's arguments, as an object or as JSON text. Text that is no object is kept as `input`. */
export function argumentsOf(value: unknown): JsonObject {
  if (typeof value !== 'string') return objectOf(value);
  const parsed = parseOrUndefined(value);
  if (isObject(parsed)) return parsed;
  return value.trim() ? { input: value } : {};
}

/** As milliseconds it would be in 1973, and as seconds thousands of years off. */
const LEAST_MILLISECONDS = 1e11;

/** A number counts seconds or milliseconds since 1970. */
export function isoTimeOf(value: unknown): string | undefined {
  const isTime = typeof value === 'string' || typeof value === 'number' || value instanceof Date;
  if (!isTime) return undefined;
  const isSeconds = typeof value === 'number' && value < LEAST_MILLISECONDS;
  const time = new Date(isSeconds ? 1000 * value : value);
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}
