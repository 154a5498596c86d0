import { createReadStream, readdirSync, statSync } from 'node:fs';
import { wellFormed, withoutCutEnd } from '../../text/cut.ts';

const PAGE_LINES = 500;
const PAGE_CHARACTERS = 24_000;
const LINE_CHARACTERS = 4000;

/** One page of a file's lines or of a folder's names. The first line is 1. */
export async function pageOf(path: string, first: number, signal: AbortSignal): Promise<string> {
  const isFolder = statSync(path).isDirectory();
  const page: string[] = [];
  let characters = 0;
  let number = 0;
  for await (const line of isFolder ? namesIn(path) : linesIn(path, signal)) {
    if (++number < first) continue;
    if (page.length === PAGE_LINES || characters + line.length > PAGE_CHARACTERS) {
      return `${page.join('\n')}\n[There is more: read on with from_line ${number}.]`;
    }
    page.push(cut(line, LINE_CHARACTERS));
    characters += line.length;
  }
  if (number === 0) return '(empty)';
  if (page.length === 0) throw new Error(`It has only ${number} lines.`);
  return page.join('\n');
}

export function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${withoutCutEnd(wellFormed(text.slice(0, length)))}[the rest is cut]`;
}

function namesIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries.map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name)).sort();
}

/** Unlike `readline`, it holds little of a line that is gigabytes long. */
async function* linesIn(path: string, signal: AbortSignal): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let open = '';
  for await (const chunk of createReadStream(path, { signal })) {
    if (chunk.includes(0)) throw new Error(`It is a binary file of ${statSync(path).size} bytes.`);
    const lines = (open + decoder.decode(chunk, { stream: true })).split(/\r?\n/);
    const kept = lines.map((line) => line.slice(0, LINE_CHARACTERS + 1));
    open = kept.pop() ?? '';
    yield* kept;
  }
  if (open) yield open;
}
