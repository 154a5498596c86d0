import { createHash } from 'node:crypto';

export const sha256 = (data: string | Uint8Array) =>
  createHash('sha256').update(data).digest('hex');

/** A short id that depends on nothing but its parts and where each of them ends. */
export function contentId(...parts: string[]): string {
  return sha256(JSON.stringify(parts)).slice(0, 20);
}
