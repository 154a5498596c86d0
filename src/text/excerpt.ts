import { stripVTControlCharacters } from 'node:util';
import { wellFormed } from './cut.ts';
import { maskHome } from './private.ts';
import { redact } from './redact.ts';

/** Redaction looks this far past a cut, so that a secret which the cut would split is seen whole. */
const MARGIN = 240;
const GAP = '\n…\n';
const ERROR_SEARCH = 20_000;
const ERROR_LINE = /(?:error|fatal|failed|panic(?:ked)?|exception|denied|not found)\b|错误|失败/i;

/** The start of a text, fit to be stored: no secret, no home path, no terminal codes. */
export function startOf(text: string, length: number): string {
  const seen = clean(text.slice(0, length + MARGIN));
  const isWhole = text.length <= length + MARGIN;
  if (isWhole && seen.length <= length) return seen;
  // Redaction shortens a text, which can bring the unseen edge inside the length.
  const safe = isWhole ? seen : withoutLastWord(seen, length);
  return `${safe.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** The start and the end of a text, fit to be stored. */
export function endsOf(text: string, length: number): string {
  if (text.length > length + 2 * MARGIN) {
    return headOf(text, length / 2) + GAP + endOf(text, length / 2);
  }
  const whole = clean(text).trim();
  if (whole.length <= length) return whole;
  return wellFormed(whole.slice(0, length / 2) + GAP + whole.slice(-length / 2));
}

/** Like `endsOf`, but it keeps the first line that looks like an error, if the ends lack it. */
export function endsWithError(text: string, length: number): string {
  const found = text.slice(0, ERROR_SEARCH).search(ERROR_LINE);
  const third = Math.floor(length / 3);
  if (found < third || found > text.length - third || text.length <= length) {
    return endsOf(text, length);
  }
  const around = clean(text.slice(Math.max(0, found - MARGIN), found + third + MARGIN));
  const lines = around.split('\n').slice(found > MARGIN ? 1 : 0, -1);
  const first = lines.findIndex((line) => ERROR_LINE.test(line));
  if (first < 0) return endsOf(text, length);
  const error = wellFormed(lines.slice(first).join('\n').slice(0, third));
  return [headOf(text, third), error, endOf(text, third)].join(GAP);
}

function headOf(text: string, length: number): string {
  return startOf(text, length).replace(/…$/, '').trimStart();
}

function endOf(text: string, length: number): string {
  // The first word may be the rest of a secret, and long base64 lines the rest of a private key.
  const seen = clean(text.slice(-length - MARGIN)).replace(/^[A-Za-z\d+/=]{60,}$/gm, '…');
  const edge = seen.search(/[\s",]|$/);
  return wellFormed(seen.slice(edge).trimEnd().slice(-length));
}

function withoutLastWord(text: string, length: number): string {
  if (text.length > length + MARGIN / 2) return text;
  return text.slice(0, Math.max(text.lastIndexOf(' '), text.lastIndexOf('\n'), 0));
}

/** Whether a text is fit to be stored as it is. */
export function isClean(text: string): boolean {
  return clean(text) === text;
}

function clean(text: string): string {
  const plain = text.includes('\x1b') ? stripVTControlCharacters(text) : text;
  return maskHome(redact(plain.replace(/\0|\r(?=\n)/g, '')));
}
