// Not imported, because it takes milliseconds to load and most commands hash nothing.
export const sha256 = (data: string | Uint8Array) =>
  process.getBuiltinModule('node:crypto').createHash('sha256').update(data).digest('hex');

/** A short id that depends on nothing but its parts and where each of them ends. */
export function contentId(...parts: string[]): string {
  return sha256(JSON.stringify(parts)).slice(0, 20);
}
