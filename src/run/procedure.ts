import { writeCopy } from '../library/publishing/working-copy.ts';
import { withScratch } from '../sandbox/scratch.ts';
import { allSteps, slotsOf } from '../skill/procedure/steps.ts';
import type { Step } from '../skill/procedure.ts';
import { checkOutput, failedChecks, stepsBeforeChecks } from './checks.ts';
import { Halt } from './context.ts';
import { describe } from './describe.ts';
import type { Frame } from './frame.ts';
import { askForParameters, setParameters } from './parameters.ts';
import { takeSteps } from './steps.ts';

/** Settles which steps are taken, and with which values. */
export async function prepareProcedure(
  frame: Frame,
  values: Record<string, unknown>,
): Promise<void> {
  setParameters(frame, values);
  for (const step of allSteps(frame.skill.procedure.steps)) {
    if (!(await isWanted(step, frame))) frame.skipped.add(step.id);
  }
  await askForParameters(frame);
}

async function isWanted(step: Step, frame: Frame): Promise<boolean> {
  const { ask, options, included } = frame.run;
  if (frame.isAmong(options.skip, step)) return false;
  if (!step.optional || frame.isAmong(included, step)) return true;
  if (!(await ask.optional?.(describe(step, frame)))) return false;
  included.push(frame.idOf(step));
  return true;
}

/** Follows a procedure. Its result is its output or, if it writes none, that of its last step. */
export async function runProcedure(frame: Frame): Promise<unknown> {
  const { procedure, files } = frame.skill;
  if (!allSteps(procedure.steps).flatMap(slotsOf).includes('skill')) return takeAllSteps(frame);
  // The working copy may hold an edit that nobody has approved.
  return withScratch((folder) => {
    writeCopy(folder, files);
    frame.folder = folder;
    return takeAllSteps(frame);
  });
}

async function takeAllSteps(frame: Frame): Promise<unknown> {
  const { procedure } = frame.skill;
  const end = stepsBeforeChecks(procedure);
  const checked = await takeAndCheck(procedure.steps.slice(0, end), frame);
  const last = await takeSteps(procedure.steps.slice(end), frame);
  return frame.output || (last ?? checked);
}

/** Takes the steps and runs the checks. If one fails, the model has one more try. */
async function takeAndCheck(steps: Step[], frame: Frame): Promise<unknown> {
  const { journal, checks } = frame.run;
  let result: unknown;
  let retry: { steps: Step[]; output: string } | undefined;
  for (const [at, step] of steps.entries()) {
    const { changes } = journal;
    const asksModel = allSteps([step]).some(({ kind }) => kind === 'model');
    if (asksModel) retry ??= { steps: steps.slice(at), output: frame.output };
    result = await takeSteps([step], frame);
    // Nothing that may have changed the world is done twice.
    if (journal.changes > changes) retry = undefined;
  }

  let verdicts = checkOutput(frame, result);
  frame.failures = failedChecks(verdicts);
  if (retry && frame.failures.length > 0) {
    frame.output = retry.output;
    result = await takeSteps(retry.steps, frame);
    verdicts = checkOutput(frame, result);
  }
  checks.push(...verdicts);
  const failures = failedChecks(verdicts);
  if (failures.length > 0) throw new Halt('failed', `a check failed: ${failures.join('; ')}`);
  return result;
}
