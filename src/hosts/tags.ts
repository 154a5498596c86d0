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
