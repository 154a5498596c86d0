import { join } from 'node:path';
import { removeTempFiles } from '../../store/replace-file.ts';
import type { Workspace } from '../workspace.ts';

const FOLDERS = [
  '',
  'index',
  'copies',
  'drafts',
  'lessons',
  'hosts',
  'hook',
  'hook/spool',
  'hook/sessions',
  'hook/changed',
];

/** Clears the home of half-written files. Call it in a transaction. */
export function sweepTempFiles({ folder }: Workspace): void {
  for (const inner of FOLDERS) removeTempFiles(join(folder, inner));
}
