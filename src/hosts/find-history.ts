import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { conversationFilesAmong } from './chats/recognize.ts';
import { type Problem, problemOf } from './problem.ts';

export interface HistoryFile {
  path: string;
  size: number;
  mtimeMs: number;
}

const HISTORY_NAME =
  /\.(?:jsonl|ndjson|json)(?:\.zst|\.gz)?$|^(?:state|opencode.*)\.db$|^conversations-\d+\.zip$/i;
/** What hosts and tools keep beside history. */
const OTHER_NAME =
  /^(?:tool-results|memory|node_modules|\.git|sessions-index\.json|\._.*)$|\.meta\.json$/;

/** The files at or under these paths, oldest first. A file that is named is always among them. */
export function findHistoryFiles(paths: string[]): { files: HistoryFile[]; problems: Problem[] } {
  const files: HistoryFile[] = [];
  const problems: Problem[] = [];
  const visited = new Set<string>();
  const named = new Set(paths.map((path) => resolve(path)));

  /** A plain file's real path is `known` from its folder's, which saves a system call. */
  function visit(path: string, isWanted: boolean, known?: string): void {
    try {
      const stats = statSync(path);
      if (!stats.isDirectory() && !isWanted) return;
      const real = known ?? realpathSync.native(path);
      if (visited.has(real)) return;
      visited.add(real);
      if (stats.isDirectory()) visitFolder(path, real);
      else if (!stats.isFile()) problems.push({ path, cause: 'not a regular file' });
      // Hosts leave many empty files, and nothing is lost with them.
      else if (stats.size > 0 || named.has(path)) {
        files.push(withLog({ path, size: stats.size, mtimeMs: stats.mtimeMs }, real));
      }
    } catch (error) {
      problems.push(problemOf(path, error));
    }
  }

  function visitFolder(folder: string, real: string): void {
    const entries = readdirSync(folder, { withFileTypes: true });
    const plain = new Set(entries.filter((it) => it.isFile()).map(({ name }) => name));
    const names = new Set(entries.map(({ name }) => name).sort());
    for (const name of conversationFilesAmong(names) ?? names) {
      const hasPlainTwin = name.endsWith('.zst') && names.has(name.replace(/\.zst$/, ''));
      const isWanted = HISTORY_NAME.test(name);
      if (OTHER_NAME.test(name) || hasPlainTwin || (plain.has(name) && !isWanted)) continue;
      visit(join(folder, name), isWanted, plain.has(name) ? join(real, name) : undefined);
    }
  }

  for (const path of named) visit(path, true);
  return { files: files.sort((a, b) => a.mtimeMs - b.mtimeMs), problems };
}

/** A database's newest rows are in its write-ahead log, while its own file stays as it was. */
function withLog(file: HistoryFile, realPath: string): HistoryFile {
  if (/\.jsonl?$/.test(file.path)) return file;
  const log = statSync(`${realPath}-wal`, { throwIfNoEntry: false });
  if (!log?.size) return file;
  return { ...file, size: file.size + log.size, mtimeMs: Math.max(file.mtimeMs, log.mtimeMs) };
}
