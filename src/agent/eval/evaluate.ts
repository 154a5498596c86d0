import { randomUUID } from 'node:crypto';
import { basename, join, resolve } from 'node:path';
import {
  CONDITIONS,
  type Condition,
  type EvalOptions,
  type EvalReport,
} from '../../library/api/eval.ts';
import { timestamp, type Workspace } from '../../library/workspace.ts';
import { saveJson } from '../../store/json-file.ts';
import { badInput, messageOf, WontedError } from '../../text/error.ts';
import { unique } from '../../text/tally.ts';
import { attempt } from './attempt.ts';
import { type Bench, hiding, openBench } from './bench.ts';
import { runnablePart } from './check.ts';
import { foldsOf } from './folds.ts';
import { type Job, planOf } from './plan.ts';
import { lockResults, storedOrNewAttempt } from './results.ts';
import { digestOf, readSuite, requireTasks, type Suite, select } from './suite.ts';
import { type Finished, summarize } from './summary.ts';

const DEFAULT_FOLDS = 2;
const MOST_ROUNDS = 100;

/** Tries each task of a suite in each condition, and compares them. */
export async function evaluate(
  user: Workspace,
  name: string,
  options: EvalOptions = {},
): Promise<EvalReport> {
  const conditions = conditionsOf(options.conditions);
  const repeats = wholeNumber(options.repeats ?? 1, 1, 'repeats');
  const folds = wholeNumber(options.folds ?? DEFAULT_FOLDS, 2, 'folds');
  const whole = readSuite(name);
  const chosen = select(whole, options.only);
  const bench = await openBench(user, options);
  const { model, limits } = bench;

  // Tasks that were not chosen are still there to learn from.
  const runnable = await runnablePart(bench, conditions.includes('learned') ? whole : chosen);
  const { tasks, skipped } = requireTasks(select(runnable, options.only));

  const out = resolve(options.out ?? newFolder(user, whole));
  const release = lockResults(out, { suite: digestOf(whole), model, limits, folds });
  try {
    const jobs = planOf({ tasks, conditions, repeats, folds: foldsOf(runnable.tasks, folds), out });
    const hidingAnswers = hiding([whole.folder, out], bench);
    const finished = await workThrough(jobs, hidingAnswers, out, options.onProgress);
    const report = {
      suite: whole.folder,
      model,
      out,
      tasks: tasks.length,
      families: unique(tasks.map(({ family }) => family)).length,
      repeats,
      ...summarize(finished, conditions),
      skipped,
    };
    saveJson(join(out, 'report.json'), report);
    return report;
  } finally {
    release();
  }
}

/** A run that stops reports nothing, since the tasks that it reached are no fair sample. */
async function workThrough(
  jobs: Job[],
  bench: Bench,
  out: string,
  onProgress: EvalOptions['onProgress'],
): Promise<Finished[]> {
  const finished: Finished[] = [];
  for (const job of jobs) {
    const { task, stage, folder, equipment } = job;
    const making = storedOrNewAttempt(folder, () => attempt(bench, task, equipment));
    const { outcome, activeSkills } = await making.catch((cause) => {
      const kept = `${finished.length} of ${jobs.length} attempts are kept.`;
      const message = `${messageOf(cause)}\n${kept} To go on, run it again with --out ${out}`;
      const code = cause instanceof WontedError ? cause.code : 'wrong-state';
      throw new WontedError(code, message, { cause });
    });
    const done = finished.push({ job, outcome, activeSkills });
    onProgress?.({ task: task.id, stage, success: outcome.success, done, total: jobs.length });
  }
  return finished;
}

function newFolder(user: Workspace, { folder }: Suite): string {
  const day = timestamp(user).slice(0, 10);
  return join(user.folder, 'evals', `${basename(folder)}-${day}-${randomUUID().slice(0, 6)}`);
}

function conditionsOf(given: readonly Condition[] = CONDITIONS): Condition[] {
  if (given.length > 0 && given.every((it) => CONDITIONS.includes(it))) {
    return CONDITIONS.filter((it) => given.includes(it));
  }
  throw badInput(`The conditions are ${CONDITIONS.join(', ')}.`);
}

function wholeNumber(value: number, least: number, name: string): number {
  if (Number.isInteger(value) && value >= least && value <= MOST_ROUNDS) return value;
  const message = `${name} must be a whole number from ${least} to ${MOST_ROUNDS}.`;
  throw badInput(message);
}
