import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Lends a new, private folder for one piece of work. */
export async function withScratch<Result>(work: (folder: string) => Promise<Result>) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'wonted-')));
  try {
    return await work(folder);
  } finally {
    remove(folder);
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
