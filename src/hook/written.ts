import { lstatSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readOwn, withFolder } from '../store/own-files.ts';
import { replaceFile } from '../store/replace-file.ts';
import { hookPath } from './files.ts';
import { sessionPath } from './session.ts';

// Between the end of a turn and the next prompt the agent is idle, so what changes then is not
// its doing. `learn` notes the files after the turn, and the next prompt looks at them again.

/** The files that the agent wrote in one episode, as it left them. */
export interface Written {
  episode: string;
  /** A file that changes with each checkout, pull, reset and commit, and when it last did. */
  headLog?: { path: string; changedAt?: number };
  files: WrittenFile[];
}

export interface WrittenFile {
  path: string;
  /** Its path in the episode. */
  name: string;
  changedAt: number;
  /** Redacted. */
  text: string;
  /** The numbers of the lines that the agent may have written, from 0. */
  own: number[];
}

/** Files that were found changed. `learn` decides whether the user rewrote them. */
export interface Changed {
  episode: string;
  files: { before: WrittenFile; text: string; changedAt: number }[];
}

const MOST_BYTES = 64_000;

const writtenPath = (home: string, session: string) => sessionPath(home, session, 'written');
export const changedFolder = (home: string) => hookPath(home, 'changed');

export const changedAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

export function noteWritten(home: string, session: string, written: Written): void {
  replaceFile(withFolder(writtenPath(home, session)), JSON.stringify(written));
}

/** Costs a look at each file's time, unless one has changed. */
export async function noticeChanges(home: string, session: string): Promise<void> {
  const noted = readOwn(writtenPath(home, session));
  if (!noted) return;
  rmSync(writtenPath(home, session), { force: true });
  const { episode, headLog, files }: Written = JSON.parse(noted);
  if (headLog && changedAt(headLog.path) !== headLog.changedAt) return;

  const changed: Changed = { episode, files: [] };
  for (const before of files) {
    const time = changedAt(before.path);
    if (time === undefined || time === before.changedAt) continue;
    const text = await redactedText(before.path);
    if (text !== undefined) changed.files.push({ before, text, changedAt: time });
  }
  if (changed.files.length === 0) return;
  replaceFile(withFolder(join(changedFolder(home), `${episode}.json`)), JSON.stringify(changed));
}

/** Nothing for what is large, binary or no plain file. */
export async function redactedText(path: string): Promise<string | undefined> {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MOST_BYTES) return undefined;
  const text = readFileSync(path, 'utf8');
  return text.includes('\0') ? undefined : redacted(text);
}

export async function redacted(text: string): Promise<string> {
  const { startOf } = await import('../text/excerpt.ts');
  return startOf(text, MOST_BYTES);
}
