import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseOrUndefined } from '../../hosts/json.ts';
import { BadIndexError, withIndex } from '../../recall/indexing/layer-file.ts';
import { openTable } from '../../recall/indexing/table.ts';
import { readOwn } from '../../store/own-files.ts';
import type { Problem } from '../reports.ts';
import { indexFolder, transact, type Workspace } from '../workspace.ts';
import { embedderOf } from './embedder.ts';

/** The model of the `local` embedder. Recall's constants were measured with this revision. */
export const LOCAL_MODEL = {
  name: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
};

/** Where the setting's lexicon belongs. Only the `local` embedder has one. */
export function wantedLexicon(workspace: Workspace): string | undefined {
  if (embedderOf(workspace) !== 'local') return undefined;
  const { userHome, env } = workspace;
  const cache = env.HF_HOME || join(env.XDG_CACHE_HOME || join(userHome, '.cache'), 'huggingface');
  return resolve(cache, 'wonted', `${LOCAL_MODEL.revision}.lexicon`);
}

/** The wanted lexicon, if it is there and has not been touched since it was checked. */
export function readyLexicon(workspace: Workspace): string | undefined {
  const path = wantedLexicon(workspace);
  return path && sealOf(path)?.stamp === stampOf(path) && canOpen(path) ? path : undefined;
}

/** Kept beside a lexicon. Its stamp spares each run the reading of the whole file. */
export interface Seal {
  stamp: string;
  sha256: string;
}

export const sealPath = (lexicon: string) => `${lexicon}.seal`;

export function sealOf(lexicon: string): Seal | undefined {
  return parseOrUndefined(readOwn(sealPath(lexicon))) as Seal | undefined;
}

export function stampOf(lexicon: string): string {
  const { size, mtimeMs } = statSync(lexicon, { throwIfNoEntry: false }) ?? {};
  return `${size} ${mtimeMs}`;
}

export function canOpen(lexicon: string): boolean {
  try {
    openTable(lexicon).close();
    return true;
  } catch {
    return false;
  }
}

/** Gets or mends the lexicon that the setting asks for, and has the index follow the setting. */
export async function prepareLexicon(workspace: Workspace): Promise<Problem[]> {
  const path = wantedLexicon(workspace);
  const problems: Problem[] = [];
  if (path && !readyLexicon(workspace)) {
    const { restoreLexicon } = await import('./restore-lexicon.ts');
    problems.push(...(await restoreLexicon(workspace, path)));
  }
  await followLexicon(workspace);
  return problems;
}

/** Rebuilds an index that was made for another setting, or with a lexicon that is gone. */
export async function followLexicon(workspace: Workspace): Promise<void> {
  if (!existsSync(indexFolder(workspace))) return;
  try {
    const indexed = withIndex(indexFolder(workspace), ([base]) => base.lexicon);
    if (indexed === readyLexicon(workspace)) return;
  } catch (error) {
    if (!(error instanceof BadIndexError)) throw error;
  }
  await transact(workspace, (await import('../publishing/publish.ts')).rebuildLocalIndex);
}
