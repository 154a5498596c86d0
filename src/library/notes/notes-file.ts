import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { NOTES_FILE } from '../../skill/files.ts';
import type { StoredNote } from '../../store/notes.ts';
import { asTyped, readBytes } from '../../text/file.ts';
import { LIMITS } from '../../text/limits.ts';
import { saveFile } from '../disk.ts';

/** Appends the notes that a working copy lacks, so that what someone else wrote there stays. */
export function mirrorNotes(folder: string, notes: StoredNote[]): void {
  const file = join(folder, NOTES_FILE);
  const text = textOf(file);
  const present = new Set(entriesIn(text));
  const missing = entriesOf(notes).filter((entry) => !present.has(entry));
  if (missing.length === 0) return;
  const opening = text === '' || text.endsWith('\n') ? '' : '\n';
  saveFile(file, `${text}${opening}${missing.join('\n')}\n`);
}

/** Removes the mirror, unless it holds something that the database does not. */
export function removeMirror(folder: string, notes: StoredNote[]): void {
  const file = join(folder, NOTES_FILE);
  const known = new Set(entriesOf(notes));
  if (entriesIn(textOf(file)).every((entry) => known.has(entry))) rmSync(file, { force: true });
}

/** Only `forget` takes a note back. */
export function dropFromMirror(folder: string, note: StoredNote): void {
  const [erased] = entriesOf([note]);
  keepInMirror(folder, (entry) => entry !== erased);
}

const MIRRORED = /^- \d{4}-\d\d-\d\dT[\d:.]+Z \(/;

/** The same, where another home has erased them, and all that is known is which notes are left. */
export function dropErasedFromMirror(folder: string, left: StoredNote[]): void {
  const known = new Set(entriesOf(left));
  keepInMirror(folder, (entry) => known.has(entry) || !MIRRORED.test(entry));
}

function keepInMirror(folder: string, stays: (entry: string) => boolean): void {
  const file = join(folder, NOTES_FILE);
  const entries = entriesIn(textOf(file));
  const kept = entries.filter(stays);
  if (kept.length === entries.length) return;
  if (kept.length === 0) rmSync(file, { force: true });
  else saveFile(file, `${kept.join('\n')}\n`);
}

/** Oldest first. Every project can read the file, so notes that must stay in one are left out. */
function entriesOf(notes: StoredNote[]): string[] {
  return notes
    .filter(({ project }) => !project)
    .map(({ at, origin, text }) => `- ${at} (${origin}): ${text.replace(/\n(?=.)/g, '\n  ')}`)
    .reverse();
}

export function entriesIn(text: string): string[] {
  const entries = asTyped(text).split(/^(?=\S)/m);
  return entries.map((entry) => entry.trim()).filter(Boolean);
}

/** Bytes that are not UTF-8 must not stop `forget`. They are named when edits are adopted. */
const textOf = (file: string) =>
  existsSync(file) ? readBytes(file, LIMITS.notesFile).toString() : '';
