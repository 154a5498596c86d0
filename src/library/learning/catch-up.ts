import { existsSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { hookPath } from '../../hook/files.ts';
import type { Spooled } from '../../hook/spool.ts';
import { readOwn, withFolder } from '../../store/own-files.ts';
import { loadProjectPlaces } from '../../store/projects.ts';
import { replaceFile } from '../../store/replace-file.ts';
import { globalNamesUpTo } from '../../store/skill-subsets.ts';
import { skillsWith } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { unminedProjects } from '../../store/unmined.ts';
import { HOUR_MS } from '../../text/local-time.ts';
import type { Wonted } from '../api.ts';
import { closeLoop, leftByHooks } from '../loop/loop.ts';
import { adoptEdits, publishPending } from '../publishing/sync.ts';
import { noticeNeeds, withUpkeep } from '../upkeep/on-learn.ts';
import { timestamp, transact, type Workspace } from '../workspace.ts';
import { updateProjects } from './exclusion.ts';
import { type HistorySource, takeInHistory } from './intake.ts';
import { learn, publishPresent } from './learn.ts';
import { mineProjects } from './mining.ts';

/** What no hook tells of, such as a turn that was broken off, waits at most this long. */
const SWEEP_GAP_MS = HOUR_MS;
/** With more skills that apply everywhere, only a sweep looks for edits of them. */
const MOST_GLOBAL_COPIES = 200;

const sweepMark = ({ folder }: Workspace) => hookPath(folder, 'last-sweep');

/**
 * Learns from the turns that have ended, and looks at no other history and no other project, so
 * that its cost does not grow with them. Where that is not enough, it is a whole `learn`.
 */
export async function catchUp(
  workspace: Workspace,
  source: HistorySource,
): ReturnType<Wonted['catchUp']> {
  const left = leftByHooks(workspace);
  const paths = historyOfTurns(left.spooled, source.folders);
  // A file that was found changed may be the work of any other session.
  if (!paths || left.changed.length > 0 || isSweepDue(workspace)) return sweep(workspace, source);

  // Retention rebuilds the index, and so is left to the sweeps.
  const known = await transact(workspace, (inside) => updateProjects(inside, source.exclude([])));
  const intake = await takeInHistory(workspace, source, paths, known, {});
  const problems = [...intake.problems, ...(await closeLoop(workspace, left))];
  const fresh = intake.episodes.map(({ id }) => id);
  const mined = await mineUnmined(workspace, fresh);
  await publishPending(workspace);
  if (fresh.length > 0) await publishPresent(workspace);
  return {
    episodes: fresh.length,
    changes: mined.changes,
    problems: [...problems, ...mined.problems],
  };
}

/** Nothing unless every turn names a transcript among the history that `learn` would search. */
function historyOfTurns(spooled: Spooled[], folders: string[]): string[] | undefined {
  const isHistory = (path: string) =>
    folders.some((folder) => path.startsWith(resolve(folder) + sep)) && existsSync(path);
  const turns = spooled.flatMap(({ message }) => (message?.kind === 'turn-end' ? [message] : []));
  const found = turns.map(({ history = [] }) => history.map((it) => resolve(it)).filter(isHistory));
  return found.length > 0 && found.every((paths) => paths.length > 0) ? found.flat() : undefined;
}

function isSweepDue(workspace: Workspace): boolean {
  const gap = workspace.now().getTime() - Date.parse(readOwn(sweepMark(workspace)));
  const isRecent = gap >= 0 && gap < SWEEP_GAP_MS;
  return !isRecent;
}

async function sweep(workspace: Workspace, source: HistorySource) {
  const { episodes, changes, problems } = await learn(workspace, source);
  replaceFile(withFolder(sweepMark(workspace)), timestamp(workspace));
  return { episodes, changes, problems };
}

/** What applies everywhere builds on all projects, and keeps its mark for the next sweep. */
async function mineUnmined(workspace: Workspace, fresh: string[]) {
  const { store } = workspace;
  const unmined = (await unminedProjects(store)).filter((id) => id !== NO_PROJECT);
  const projects = (await loadProjectPlaces(store)).filter(({ id }) => unmined.includes(id));
  const editProblems = await adoptEdits(workspace, [
    ...(await skillsWith(store, 'project', unmined)),
    ...(await globalNamesUpTo(store, MOST_GLOBAL_COPIES)),
  ]);
  await noticeNeeds(workspace, fresh, unmined);
  const { changes, problems } = await mineProjects(workspace, projects, undefined);
  return {
    changes: await withUpkeep(workspace, changes, unmined),
    problems: [...editProblems, ...problems],
  };
}
