import { chmodSync, existsSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const DRAFT = /^\.wonted-(\d+)-\w+\.tmp$/;

/**
 * A reader finds the old file or the whole new one, whenever the writer is stopped.
 * Without a `mode` the file is private.
 */
export function replaceFile(path: string, content: Uint8Array | string, mode?: number): void {
  // The hook calls this, and has no time to load `node:crypto`.
  const unique = Math.random().toString(36).slice(2);
  const draft = join(dirname(path), `.wonted-${process.pid}-${unique}.tmp`);
  try {
    writeFileSync(draft, content, { mode: 0o600, flag: 'wx' });
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    // The draft's name would mean nothing to the user.
    throw Object.assign(error as Error, { path });
  }
}

/** Removes the drafts that killed processes have left in this folder. */
export function dropDrafts(folder: string): void {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const writer = DRAFT.exec(name)?.[1];
    if (writer && !isRunning(Number(writer))) rmSync(join(folder, name), { force: true });
  }
}

/** Whether this user has such a process. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
