import { readFileSync, rmSync } from 'node:fs';
import { downloadTokenTable } from '../../model/token-table.ts';
import { encodeLexicon } from '../../recall/meaning/local/encode-lexicon.ts';
import { replaceFile } from '../../store/replace-file.ts';
import { sha256 } from '../../text/hash.ts';
import type { Problem } from '../reports.ts';
import type { Workspace } from '../workspace.ts';
import { canOpen, LOCAL_MODEL, type Seal, sealOf, sealPath, stampOf } from './lexicon.ts';

const HUB = 'https://huggingface.co';
const MEGABYTE = 1e6;

/** Makes the lexicon anew, unless it was only copied or touched. A failure is its problem. */
export async function restoreLexicon(workspace: Workspace, path: string): Promise<Problem[]> {
  try {
    const isIntact = canOpen(path) && sealOf(path)?.sha256 === sha256Of(path);
    if (!isIntact) await download(workspace, path);
    const seal: Seal = { stamp: stampOf(path), sha256: sha256Of(path) };
    replaceFile(sealPath(path), JSON.stringify(seal));
    return [];
  } catch (error) {
    // `fetch` keeps the reason in the cause.
    const { message } = ((error as Error).cause ?? error) as Error;
    const cause = `cannot get the embedding model: ${message}`;
    return [{ path, cause: `${cause}. Recall uses words alone, and the next learn tries again` }];
  }
}

async function download({ env, onDownload }: Workspace, path: string): Promise<void> {
  const model = { ...LOCAL_MODEL, endpoint: env.HF_ENDPOINT || HUB };
  const parts = `${path}.parts`;
  const table = await downloadTokenTable(model, parts, (bytes, all) => {
    const [done, total] = [Math.floor(bytes / MEGABYTE), Math.floor(all / MEGABYTE)];
    onDownload?.({ stage: 'downloading', done, total });
  });
  replaceFile(path, encodeLexicon(table));
  rmSync(parts, { recursive: true, force: true });
}

const sha256Of = (path: string) => sha256(readFileSync(path));
