import { join } from 'node:path';
import { readHistory } from '../../hosts/read-history.ts';
import { readSavedJson } from '../../store/json-file.ts';
import { pathsIn } from '../../store/own-files.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { isFolder } from '../../text/file.ts';
import type { TrainingRun } from '../api/training.ts';
import type { Workspace } from '../workspace.ts';
import type { Loss } from './loss.ts';

/** The folders of the training runs that hold the work, in their files or their weights. */
export async function taintedRuns({ folder }: Workspace, loss: Loss): Promise<string[]> {
  const runs = pathsIn(join(folder, 'training'));
  if (loss.selection.isEverything) return runs;
  // A curator is trained on a suite or on a message log, and a log's work has no project.
  const logged = loss.episodes.filter(({ project }) => project === NO_PROJECT);
  const gone = new Set(logged.map(({ episode }) => episode.id));
  if (gone.size === 0) return [];

  const tainted: string[] = [];
  for (const run of runs) {
    const source = readSavedJson<TrainingRun>(join(run, 'run.json'))?.source;
    if (source && !isFolder(source) && (await mayHold(source, gone))) tainted.push(run);
  }
  return tainted;
}

/** A log that can no longer be read may have held anything. */
async function mayHold(log: string, ids: Set<string>): Promise<boolean> {
  for await (const { episodes, failure } of readHistory(log)) {
    if (failure || episodes.some(({ id }) => ids.has(id))) return true;
  }
  return false;
}
