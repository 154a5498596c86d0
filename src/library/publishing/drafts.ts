import { join } from 'node:path';
import { dropDrafts } from '../../store/replace-file.ts';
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
export function sweepDrafts({ folder }: Workspace): void {
  for (const inner of FOLDERS) dropDrafts(join(folder, inner));
}
