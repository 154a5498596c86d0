import { cpSync, existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { TrainingOptions, TrainingReport } from '../../library/api/training.ts';
import { timestamp, type Workspace } from '../../library/workspace.ts';
import { saveJson } from '../../store/json-file.ts';
import { badInput, messageOf, WontedError } from '../../text/error.ts';
import { contentId } from '../../text/hash.ts';
import { judgeModelOf } from '../judge/judge.ts';
import { courseOf } from './course.ts';
import { compareOnHeldOut } from './held-out.ts';
import { type Journal, openJournal } from './journal.ts';
import { startTrainer } from './python/start.ts';
import { runsFolder } from './runs.ts';
import { fixedPart, settingsOf } from './settings.ts';
import { type HandOver, openSource } from './source.ts';
import { grpoStep, type Run, warmStep } from './steps.ts';
import { supervise } from './supervisor.ts';

const RUN_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,99}$/u;

/** Trains a curator, from the step at which its run last stopped, and reports on held-out tasks. */
export async function train(
  user: Workspace,
  source: string,
  options: TrainingOptions = {},
  handOver?: HandOver,
): Promise<TrainingReport> {
  const run = await openRun(user, source, options, handOver);
  try {
    await makeSteps(run, options.onProgress);
    return await report(run, options.onProgress);
  } catch (error) {
    throw withHowToResume(error, run.journal);
  } finally {
    await run.supervisor.close();
    run.journal.close();
  }
}

async function makeSteps(run: Run, onProgress: TrainingOptions['onProgress']): Promise<void> {
  const { settings, journal, supervisor } = run;
  const total = settings.warmSteps + settings.steps;
  onProgress?.({ event: 'start', folder: journal.folder, done: journal.steps.length, total });

  for (let step = journal.steps.length + 1; step <= total; step++) {
    const makeStep = step <= settings.warmSteps ? warmStep : grpoStep;
    const weights = { from: journal.checkpoint(step - 1), to: journal.checkpoint(step) };
    const made = await supervisor.use(weights, async (trainer) => {
      const start = performance.now();
      const figures = await makeStep(run, trainer, step);
      return { step, ...figures, seconds: (performance.now() - start) / 1000 };
    });
    journal.commit(made);
    onProgress?.({ event: 'step', step: made, total });
  }
}

async function report(run: Run, onProgress: TrainingOptions['onProgress']) {
  const { settings, context, course, journal } = run;
  const { folder, files, steps } = journal;
  // Checkpoints come and go, and a server needs a folder that stays.
  cpSync(join(files.checkpoints, String(steps.length)), files.adapter, { recursive: true });
  const made: TrainingReport = {
    folder,
    base: settings.base,
    adapter: files.adapter,
    curves: files.curves,
    rollouts: existsSync(files.rollouts) ? files.rollouts : undefined,
    tasks: { training: course.split.training.length, heldOut: course.split.heldOut.length },
    groups: course.heldOut.length,
    ...(await compareOnHeldOut(run, onProgress)),
    skipped: context.executor.skipped,
  };
  saveJson(files.report, made);
  return made;
}

/** Finds all that is wrong with the options or the source. It starts no trainer yet. */
async function openRun(
  user: Workspace,
  name: string,
  options: TrainingOptions,
  handOver?: HandOver,
): Promise<Run> {
  const { signal, onProgress, mayInstall, exportRollouts = false } = options;
  const settings = settingsOf(options);
  const judge = options.judge ? requireJudge(user) : undefined;
  const source = await openSource(user, name, options, handOver);
  const course = courseOf(source, settings);

  const terms = { ...source.terms, ...fixedPart(settings), '--judge': judge?.name };
  const folder = join(runsFolder(user), runName(options.name, source.path, terms));
  const plan = { source: source.path, startedAt: timestamp(user), settings };
  const { base: model, rank, seed, promptTokens } = settings;
  return {
    settings,
    course,
    exportRollouts,
    context: {
      user,
      executor: source.executor,
      judge,
      promptTokens,
      signal,
      atOnce: options.workers,
    },
    journal: openJournal(folder, terms, plan),
    supervisor: supervise({
      start: (adapter) =>
        startTrainer({ home: user.home, env: user.env, mayInstall, model, adapter, rank, seed }),
      onRestart: (cause) => onProgress?.({ event: 'restart', cause }),
      signal,
    }),
  };
}

function runName(given: string | undefined, source: string, terms: object): string {
  if (given === undefined) {
    return `${parse(source).name}-${contentId(JSON.stringify(terms)).slice(0, 6)}`;
  }
  if (RUN_NAME.test(given)) return given;
  throw badInput("A run's name is made of letters, digits, _, - and dots.");
}

function requireJudge(user: Workspace) {
  const model = judgeModelOf(user);
  if (model) return model;
  throw new WontedError('no-model', '--judge needs a model. Set one with: wonted config model');
}

function withHowToResume(cause: unknown, { steps }: Journal): unknown {
  if (steps.length === 0) return cause;
  const code = cause instanceof WontedError ? cause.code : 'wrong-state';
  const advice = `All up to step ${steps.length} is kept. To go on, give the same command.`;
  return new WontedError(code, `${messageOf(cause)}\n${advice}`, { cause });
}
