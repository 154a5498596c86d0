import { codeOf, writeFault } from '../text/error.ts';

/** Something that could not be read, and why. */
export interface Problem {
  path: string;
  line?: number;
  cause: string;
}

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ELOOP: 'its links go round in a circle',
};

export function problemOf(path: string, error: unknown): Problem {
  if (!(error instanceof Error)) return { path, cause: String(error) };
  return { path, cause: CAUSES[codeOf(error)] ?? writeFault(error) ?? error.message };
}

/** Whether the cause lies outside the file's content, so that another try may succeed. */
export function isPassing(error: unknown): boolean {
  const code = codeOf(error);
  return code !== '' && !/^SQLITE_(?:ERROR|CORRUPT|NOTADB)/.test(code);
}
