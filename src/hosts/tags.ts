/** The text inside the first `<tag>…</tag>`. */
export function inside(text: string, tag: string): string | undefined {
  const open = text.indexOf(`<${tag}>`);
  if (open < 0) return undefined;
  const start = open + tag.length + 2;
  const end = text.indexOf(`</${tag}>`, start);
  return text.slice(start, end < 0 ? undefined : end).trim();
}

/** Hosts and their wrappers name their tags in several words, which HTML's elements never are. */
const HOST_TAG = /^<([a-z]+(?:[_ -][a-z]+)+)(?: [^<>]{0,300})?>/i;

/** What is left of a message without the tagged blocks that a program put before it. */
export function withoutLeadingBlocks(message: string): string {
  let text = message.trim();
  for (;;) {
    const tag = HOST_TAG.exec(text)?.[1];
    const end = tag ? text.indexOf(`</${tag}>`) : -1;
    if (!tag || end < 0) return text;
    text = text.slice(end + tag.length + 3).trimStart();
  }
}

/** Parts a text into what lies inside each whole `<tag>…</tag>`, and the rest. */
export function cutOut(text: string, tag: string): { blocks: string[]; rest: string } {
  const [open, close] = [`<${tag}>`, `</${tag}>`];
  const pieces = text.split(close);
  const blocks: string[] = [];
  const rest = pieces.map((piece, index) => {
    if (index === pieces.length - 1) return piece;
    const start = piece.lastIndexOf(open);
    if (start < 0) return piece + close;
    blocks.push(piece.slice(start + open.length));
    return piece.slice(0, start);
  });
  return { blocks, rest: rest.join('') };
}
