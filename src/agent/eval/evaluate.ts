import { randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import {
  CONDITIONS,
  type Condition,
  type EvalOptions,
  type EvalReport,
} from '../../library/tasks/eval.ts';
import { timestamp, type Workspace } from '../../library/workspace.ts';
import { saveJson } from '../../store/kept.ts';
import { badInput, messageOf, WontedError } from '../../text/error.ts';
import { unique } from '../../text/tally.ts';
import { openAgentModel } from '../agent-model.ts';
import { limitsOf } from '../limits.ts';
import { attempt, type Bench } from './attempt.ts';
import { runnablePart } from './check.ts';
import { foldsOf } from './folds.ts';
import { type Job, planOf } from './plan.ts';
import { holdResults, keptAttempt } from './results.ts';
import { digestOf, readSuite, type Suite, select } from './suite.ts';
import { type Finished, summarize } from './summary.ts';
import { openJudge } from './verify.ts';

const DEFAULT_FOLDS = 2;
const MOST_ROUNDS = 100;

/** Tries each task of a suite in each condition, and compares them. */
export async function evaluate(
  user: Workspace,
  name: string,
  options: EvalOptions = {},
): Promise<EvalReport> {
  const conditions = conditionsOf(options.conditions);
  const repeats = within(options.repeats ?? 1, 1, 'repeats');
  const folds = within(options.folds ?? DEFAULT_FOLDS, 2, 'folds');
  const whole = readSuite(name);
  const chosen = select(whole, options.only);
  const { name: model, window } = await openAgentModel(user, options.model);
  const limits = limitsOf(options.limits, window);

  const judge = await openJudge(user.env, options.signal);
  // Tasks that were not chosen are still there to learn from.
  const runnable = await runnablePart(judge, conditions.includes('learned') ? whole : chosen);
  const { tasks, skipped } = requireTasks(select(runnable, options.only));

  const out = resolve(options.out ?? newFolder(user, whole));
  const release = holdResults(out, { suite: digestOf(whole), model, limits, folds });
  try {
    const bench = { ...judge, user: blindTo([whole.folder, out], user), model, limits };
    const jobs = planOf({ tasks, conditions, repeats, folds: foldsOf(runnable.tasks, folds), out });
    const report = {
      suite: whole.folder,
      model,
      out,
      tasks: tasks.length,
      families: unique(tasks.map(({ family }) => family)).length,
      repeats,
      ...summarize(await workThrough(jobs, bench, out, options.onProgress), conditions),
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
    const making = keptAttempt(folder, () => attempt(bench, task, equipment));
    const { outcome, activeSkills } = await making.catch((cause) => {
      const kept = `${finished.length} of ${jobs.length} attempts are kept.`;
      const message = `${messageOf(cause)}\n${kept} To go on, run it again with --out ${out}`;
      throw new WontedError(cause instanceof WontedError ? cause.code : 'wrong-state', message, {
        cause,
      });
    });
    const done = finished.push({ job, outcome, activeSkills });
    onProgress?.({ task: task.id, stage, success: outcome.success, done, total: jobs.length });
  }
  return finished;
}

/** The sandbox shows system folders, and a package that is installed globally lies in one. */
export function blindTo(folders: string[], user: Workspace): Workspace {
  const hidden = folders.map((folder) => realpathSync(folder)).join(delimiter);
  return { ...user, env: { ...user.env, WONTED_SANDBOX_HIDE: hidden } };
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

function within(value: number, least: number, name: string): number {
  if (Number.isInteger(value) && value >= least && value <= MOST_ROUNDS) return value;
  const message = `${name} must be a whole number from ${least} to ${MOST_ROUNDS}.`;
  throw badInput(message);
}

export function requireTasks(suite: Suite): Suite {
  if (suite.tasks.length > 0) return suite;
  const causes = suite.skipped.map(({ path, cause }) => `${path}: ${cause}`);
  throw badInput(['No task can run here.', ...causes].join('\n'));
}
