import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ProjectPlaces } from '../../store/projects.ts';
import { activeNames } from '../../store/skill-subsets.ts';
import { unminedProjects } from '../../store/unmined.ts';
import { badInput } from '../../text/error.ts';
import { sessionProblems } from '../agent-state/sessions.ts';
import { refreshExisting } from '../existing/refresh.ts';
import { closeLoop, leftByHooks } from '../loop/loop.ts';
import { embedSkills } from '../meaning/embedder.ts';
import { prepareLexicon } from '../meaning/lexicon.ts';
import { adoptEdits, noticeHostEdits, restoreCopies } from '../publishing/sync.ts';
import { sweepTempFiles } from '../publishing/temp-files.ts';
import type { LearnReport, Problem } from '../reports.ts';
import type { LearnOptions } from '../requests.ts';
import { review } from '../review.ts';
import { transact, userWorkspace, type Workspace } from '../workspace.ts';
import { projectsNamedBy } from './exclusion.ts';
import {
  applyRetentionAndExclusions,
  busiestFirst,
  type HistorySource,
  type Intake,
  summaryOf,
  takeInHistory,
} from './intake.ts';

/** Each stage leaves marks for the next, so a run that is cut short loses nothing. */
export async function learn(
  workspace: Workspace,
  source: HistorySource,
  options: LearnOptions = {},
): Promise<LearnReport> {
  const { store } = workspace;
  await transact(workspace, async (inside) => sweepTempFiles(inside));
  const known = await applyRetentionAndExclusions(workspace, source, options);
  // Taken first, so that no turn's end is dealt with before its history has been read.
  const left = leftByHooks(workspace);

  const lookedIn = options.paths?.map((path) => resolve(path)) ?? source.folders;
  const paths = options.paths ?? source.folders.filter((path) => existsSync(path));
  const imported = await takeInHistory(workspace, source, paths, known, options);
  const problems = [
    ...imported.problems,
    ...(await prepareLexicon(workspace)),
    ...(await closeLoop(workspace, left)),
    ...sessionProblems(workspace),
  ];

  for (const user of imported.users) {
    await learn(userWorkspace(workspace, user), { ...source, folders: [], user: undefined });
  }

  const editProblems = await adoptEdits(workspace, await activeNames(store));
  await noticeHostEdits(workspace);
  if (source.user) editProblems.push(...(await refreshExisting(workspace, source.user)));
  const { projects, counts } = await busiestFirst(store);
  const mined = await mineChanged(workspace, projects, imported.episodes, options);
  await restoreCopies(workspace, await activeNames(store));
  if (imported.episodes.length > 0) await publishPresent(workspace);
  problems.push(...(await embedSkills(workspace, 'patiently')));

  const unmatched = unmatchedEntries(options.exclude ?? [], projects);
  return {
    lookedIn,
    files: imported.files,
    problems: [problems, unmatched, editProblems, mined.problems].flat(),
    sessions: new Set(imported.episodes.map(({ session }) => session)).size,
    episodes: imported.episodes.length,
    otherUsers: imported.users,
    projects: projects.map((project) => summaryOf(project, counts, known)),
    changes: mined.changes,
    pending: await review(workspace),
  };
}

/** For an application's user, whose history is what `record` stored. */
export async function learnFromRecords(workspace: Workspace, options: LearnOptions = {}) {
  if (options.paths?.length || options.exclude?.length) {
    throw badInput("A user's learn() reads only what record() stored.");
  }
  return learn(workspace, { folders: [], exclude: () => [] }, options);
}

/** What recall is to know of the moment: the work just done, and the times to come. */
export async function publishPresent(workspace: Workspace): Promise<void> {
  await (await import('../loop/turns.ts')).publishTurns(workspace);
  await (await import('../offers/agenda.ts')).publishAgenda(workspace);
}

async function mineChanged(
  workspace: Workspace,
  projects: ProjectPlaces[],
  fresh: Intake['episodes'],
  options: LearnOptions,
) {
  const unmined = new Set(await unminedProjects(workspace.store));
  if (unmined.size === 0) return { changes: [], problems: [] };
  const { mineProjects } = await import('./mining.ts');
  const { noticeNeeds, withUpkeep } = await import('../upkeep/on-learn.ts');
  await noticeNeeds(
    workspace,
    fresh.map(({ id }) => id),
  );
  const scopes = [...projects.filter(({ id }) => unmined.has(id)), undefined];
  const { changes, problems } = await mineProjects(workspace, scopes, options.onProgress);
  return { changes: await withUpkeep(workspace, changes), problems };
}

/** A mistyped name would leave the project in, so it is pointed out. */
function unmatchedEntries(entries: string[], projects: ProjectPlaces[]): Problem[] {
  return entries
    .filter((entry) => projectsNamedBy(entry, projects).length === 0)
    .map((path) => ({ path, cause: 'no project found so far has this name or folder to exclude' }));
}
