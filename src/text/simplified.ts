import pairs from 'opencc-js/dict/TSCharacters';

const HAN = /[\u3400-\u9fff]/g;
const folded = new Map<string, string>();

/** Folds Traditional characters to Simplified ones. Every character keeps its position. */
export function simplified(text: string): string {
  return text.replace(HAN, fold);
}

// The table is searched, not parsed: a prompt needs only a few of its thousands of pairs.
function fold(character: string): string {
  const known = folded.get(character);
  if (known) return known;
  const at = pairs.indexOf(`${character} `);
  const simple = at < 0 ? character : (pairs.charAt(at + 2).match(HAN)?.[0] ?? character);
  folded.set(character, simple);
  return simple;
}
