/** At most this many bytes, and whole characters. */
export function startWithin(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  return Buffer.from(text)
    .toString('utf8', 0, Math.max(bytes, 0))
    .replace(/\ufffd$/, '');
}
