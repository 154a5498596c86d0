import { spawnSync } from 'node:child_process';
import {
  existsSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
} from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { isRunning } from '../store/replace-file.ts';
import { contentId } from '../text/hash.ts';

const PID_NAMESPACE = '/proc/self/ns/pid';

let prefix: string | undefined;

/** Lends a new, private folder for one piece of work. */
export async function withScratch<Result>(work: (folder: string) => Promise<Result>) {
  if (!prefix) {
    prefix = `wonted-${pidSpace()}-`;
    removeAbandoned(prefix);
  }
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `${prefix}${process.pid}-`)));
  try {
    return await work(folder);
  } finally {
    remove(folder);
  }
}

/** Machines and containers may share the folder, and each numbers its processes by itself. */
function pidSpace(): string {
  const namespace = existsSync(PID_NAMESPACE) ? readlinkSync(PID_NAMESPACE) : '';
  return contentId(hostname(), namespace).slice(0, 6);
}

/** Those of this user's processes that were killed. */
function removeAbandoned(prefix: string): void {
  try {
    for (const name of readdirSync(tmpdir()).filter((it) => it.startsWith(prefix))) {
      const path = join(tmpdir(), name);
      const isMine = lstatSync(path).uid === (process.getuid?.() ?? 0);
      if (isMine && !isRunning(Number.parseInt(name.slice(prefix.length), 10))) remove(path);
    }
  } catch {
    // Another process is at them too. What is left waits for the next.
  }
}

function remove(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // A test of permissions leaves folders that even their owner cannot empty.
    spawnSync('chmod', ['-R', 'u+rwx', folder]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
