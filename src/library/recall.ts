import type { Recall } from '../recall/entry.ts';
import { BadIndexError } from '../recall/layer-file.ts';
import { type Situation, recall as searchIndex } from '../recall/recall.ts';
import type { RecallOptions } from './requests.ts';
import { publishPending, restoreCopies } from './sync.ts';
import { copyFolder } from './working-copy.ts';
import { indexFolder, transact, type Workspace } from './workspace.ts';

export async function recall(
  workspace: Workspace,
  request: string,
  { cwd }: RecallOptions = {},
): Promise<Recall> {
  await publishPending(workspace);
  const found = await search(workspace, request, { cwd, now: workspace.now() });
  // The home may have moved since the index was written.
  const matches = found.matches.map((match) =>
    match.path === match.source ? match : { ...match, path: copyFolder(workspace, match) },
  );
  await restoreCopies(workspace, matches);
  return { ...found, matches };
}

async function search(workspace: Workspace, request: string, options: Situation) {
  try {
    return searchIndex(indexFolder(workspace), request, options);
  } catch (error) {
    if (!(error instanceof BadIndexError)) throw error;
    const { rebuildIndex } = await import('./publish.ts');
    await transact(workspace, rebuildIndex);
    return searchIndex(indexFolder(workspace), request, options);
  }
}
