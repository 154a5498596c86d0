import { withLineEndsOf } from '../../text/file.ts';

/** Replaces a range. The new part takes the line ends of the text around it. */
export function splice(text: string, start: number, end: number, part = ''): string {
  return text.slice(0, start) + withLineEndsOf(text, part) + text.slice(end);
}

export function appendLines(text: string, lines: string): string {
  const gap = text === '' || text.endsWith('\n') ? '' : '\n';
  return splice(text, text.length, text.length, gap + lines);
}
