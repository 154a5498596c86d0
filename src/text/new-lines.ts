/** The lines of a text that an earlier one lacks, wherever they stand. */
export function newLines(text = '', earlier = ''): string[] {
  const known = new Set(earlier.split(/\r?\n/));
  return text.split(/\r?\n/).filter((line) => !known.has(line));
}
