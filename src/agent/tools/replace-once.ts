/** The model sees and writes plain line ends, whichever the file has. */
export function replaceOnce(text: string, old: string, replacement: string): string {
  const plain = text.replaceAll('\r\n', '\n');
  const wanted = old.replaceAll('\r\n', '\n');
  const at = plain.indexOf(wanted);
  if (at < 0) throw new Error('old_text is not in the file. Read the file, and copy it exactly.');
  if (plain.includes(wanted, at + 1)) {
    throw new Error('old_text is in the file more than once. Add the lines around it.');
  }
  const start = offsetAfter(text, 0, at);
  const end = offsetAfter(text, start, wanted.length);
  const nextBreak = text.indexOf('\n', start);
  const nearestBreak = nextBreak < 0 ? text.lastIndexOf('\n') : nextBreak;
  const lineEnd = text[nearestBreak - 1] === '\r' ? '\r\n' : '\n';
  return text.slice(0, start) + replacement.replace(/\r?\n/g, lineEnd) + text.slice(end);
}

/** The place that lies so many characters on, when CRLF counts as one. */
function offsetAfter(text: string, from: number, characters: number): number {
  let at = from;
  for (let left = characters; left > 0; left--) at += text.startsWith('\r\n', at) ? 2 : 1;
  return at;
}
