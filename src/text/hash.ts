import { createHash } from 'node:crypto';

/** A short id that depends on nothing but its parts and where each of them ends. */
export function contentId(...parts: string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 20);
}
