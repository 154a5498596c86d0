import { readFileSync, statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { filesUnder } from '../agent/eval/task.ts';
import { type SuiteTask, workSuiteTask } from '../curator/rollout/suite.ts';
import type { Attempt } from '../curator/rollout/types.ts';
import type { HandOver } from '../curator/training/source.ts';
import { train } from '../curator/training/train.ts';
import type { TrainingOptions, TrainingReport } from '../library/api/training.ts';
import { writeCopy } from '../library/publishing/working-copy.ts';
import type { Workspace } from '../library/workspace.ts';
import { withScratch } from '../sandbox/scratch.ts';
import type { SkillFile } from '../skill/skill.ts';
import { badInput, WontedError } from '../text/error.ts';
import { answer, ask } from './ask.ts';
import type { Queue } from './queue.ts';

interface Rollout extends SuiteTask {
  /** The scratch library, as the rollout has curated it so far. */
  library: SkillFile[];
}

/** The worker has settings of its own, and SQLite makes its shared-memory file anew. */
const LEFT_BEHIND = new Set(['config.json', 'wonted.db-shm']);

/** Trains, with workers if the options ask for them. Only a shared queue has any. */
export function trainWith(
  queue: (() => Promise<Queue>) | undefined,
  user: Workspace,
  source: string,
  options: TrainingOptions = {},
): Promise<TrainingReport> {
  if (options.workers === undefined) return train(user, source, options);
  if (!Number.isInteger(options.workers) || options.workers < 1) {
    throw badInput('workers must be a whole number above 0.');
  }
  if (!queue) throw new WontedError('bad-setting', '--workers needs WONTED_DATABASE_URL.');
  return train(user, source, options, handOverTo(queue));
}

export function handOverTo(queue: () => Promise<Queue>): HandOver {
  return async (task, library, signal) => {
    const input: Rollout = { ...task, library: filesOf(library.folder) };
    return ask(await queue(), { kind: 'rollout', input }, signal);
  };
}

export async function workRollout(local: Workspace, input: unknown, signal: AbortSignal) {
  return { output: await answer(attemptOf(local, input as Rollout, signal)) };
}

function attemptOf(local: Workspace, task: Rollout, signal: AbortSignal): Promise<Attempt> {
  return withScratch((folder) => {
    writeCopy(folder, task.library);
    return workSuiteTask(local, task, folder, signal);
  });
}

function filesOf(folder: string): SkillFile[] {
  return filesUnder(folder).flatMap((file) => {
    const path = relative(folder, file).replaceAll(sep, '/');
    const executable = (statSync(file).mode & 0o100) !== 0;
    return LEFT_BEHIND.has(path) ? [] : { path, executable, content: readFileSync(file) };
  });
}
