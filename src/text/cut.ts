/** For a text whose rest is lost: the word at the cut may be a part of a secret. */
export const withoutCutEnd = (text: string) => text.replace(/(?<![\w+/=-])[\w+/=-]{1,200}$/, '');
export const withoutCutStart = (text: string) => text.replace(/^[\w+/=-]{1,200}(?![\w+/=-])/, '');

/** Drops the half of a character that a cut left behind. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '');
}

/** At most this many bytes, and whole characters. */
export function startWithin(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  return Buffer.from(text)
    .toString('utf8', 0, Math.max(bytes, 0))
    .replace(/\ufffd$/, '');
}
