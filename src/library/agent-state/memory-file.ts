import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { PRIVATE, withFolder } from '../../store/own-files.ts';
import { replaceFile } from '../../store/replace-file.ts';
import { readNeeded } from '../../text/file.ts';
import { LIMITS } from '../../text/limits.ts';
import { oneLine } from '../../text/one-line.ts';
import { entriesIn } from '../notes/notes-file.ts';

const STAMP = /^- (?<at>\d{4}-\d\d-\d\dT[\d:.]+Z) \(session (?<session>[^\s)]+)\): /;

/** One item of a Markdown list. What the user has written there has no time and no session. */
export interface Memory {
  text: string;
  at?: string;
  session?: string;
  /** As it stands in the file. */
  source: string;
}

/** Oldest first. */
export function readMemories(file: string): Memory[] {
  return entriesIn(textOf(file)).map((source) => ({
    ...STAMP.exec(source)?.groups,
    text: source.replace(STAMP, '').replace(/^[-*] /, ''),
    source,
  }));
}

/** Says whether it was new. */
export function addMemory(file: string, memory: Required<Omit<Memory, 'source'>>): boolean {
  const { text, at, session } = memory;
  if (readMemories(file).some((known) => gistOf(known.text) === gistOf(text))) return false;
  append(file, `- ${at} (session ${session}): ${text}\n`);
  return true;
}

export function moveMemories(from: string, to: string): void {
  const text = textOf(from);
  if (text) append(to, text);
  rmSync(from, { force: true });
}

export function dropMemories(file: string, gone: Memory[]): void {
  const sources = new Set(gone.map(({ source }) => source));
  const kept = readMemories(file).filter(({ source }) => !sources.has(source));
  if (kept.length === 0) rmSync(file, { force: true });
  else replaceFile(file, kept.map(({ source }) => `${source}\n`).join(''));
}

/** Appending loses nothing of what the user or another session writes meanwhile. */
function append(file: string, text: string): void {
  const before = textOf(file);
  const opening = before === '' || before.endsWith('\n') ? '' : '\n';
  appendFileSync(withFolder(file), opening + text, PRIVATE);
}

const textOf = (file: string) => (existsSync(file) ? readNeeded(file, LIMITS.notesFile) : '');

/** Only case, spacing and a last full stop are ignored: `-f` is not `f`. */
const gistOf = (text: string) =>
  oneLine(text)
    .toLowerCase()
    .replace(/[.!。！]$/, '');
