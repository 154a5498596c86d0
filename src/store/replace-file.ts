import { chmodSync, existsSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const TEMP_FILE = /^\.wonted-(\d+)-\w+\.tmp$/;

interface Options {
  /** Without one the file is private. */
  mode?: number;
  /** Waits for the disk, so that a power cut cannot empty it. For what cannot be built again. */
  flush?: boolean;
}

/** A reader finds the old file or the whole new one, whenever the writer is stopped. */
export function replaceFile(
  path: string,
  content: Uint8Array | string,
  { mode, flush = false }: Options = {},
): void {
  // The hook calls this, and has no time to load `node:crypto`.
  const unique = Math.random().toString(36).slice(2);
  const temp = join(dirname(path), `.wonted-${process.pid}-${unique}.tmp`);
  try {
    writeFileSync(temp, content, { mode: 0o600, flag: 'wx', flush });
    if (mode !== undefined) chmodSync(temp, mode);
    renameSync(temp, path);
  } catch (error) {
    if (existsSync(temp)) rmSync(temp);
    // The temporary name would mean nothing to the user.
    throw Object.assign(error as Error, { path });
  }
}

/** Removes the temporary files that killed processes have left in this folder. */
export function removeTempFiles(folder: string): void {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const writer = TEMP_FILE.exec(name)?.[1];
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
