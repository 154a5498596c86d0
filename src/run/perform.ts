import { writeCopy } from '../library/working-copy.ts';
import { withScratch } from '../sandbox/scratch.ts';
import { namesIn } from '../skill/procedure/expression.ts';
import { allSteps, slotsOf } from '../skill/procedure/steps.ts';
import type { Check, Procedure, Step } from '../skill/procedure.ts';
import { describe } from './describe.ts';
import { askForParameters, setParameters } from './parameters.ts';
import { type Frame, Halt } from './state.ts';
import { holds, takeSteps } from './steps.ts';

/** Settles which steps are taken, and with which values. */
export async function prepare(frame: Frame, values: Record<string, unknown>): Promise<void> {
  setParameters(frame, values);
  const { ask, options } = frame.run;
  for (const step of allSteps(frame.skill.procedure.steps)) {
    const isChoice = step.optional && !frame.isAmong(options.include, step);
    const isLeftOut =
      frame.isAmong(options.skip, step) ||
      (isChoice && !(await ask.optional?.(describe(step, frame))));
    if (isLeftOut) frame.skipped.add(step.id);
  }
  await askForParameters(frame);
}

/** Follows a procedure. Its result is its output or, if it writes none, that of its last step. */
export async function perform(frame: Frame): Promise<unknown> {
  const { procedure, files } = frame.skill;
  if (!allSteps(procedure.steps).flatMap(slotsOf).includes('skill')) return follow(frame);
  // The working copy may hold an edit that nobody has approved.
  return withScratch((folder) => {
    writeCopy(folder, files);
    frame.folder = folder;
    return follow(frame);
  });
}

async function follow(frame: Frame): Promise<unknown> {
  const { procedure } = frame.skill;
  const end = endOfMaking(procedure);
  const made = await make(procedure.steps.slice(0, end), frame);
  const last = await takeSteps(procedure.steps.slice(end), frame);
  return frame.output || (last ?? made);
}

/** The checks come as soon as all that they judge is there, and so before a step that sends it. */
function endOfMaking({ steps, checks = [] }: Procedure): number {
  const judged = checks.flatMap(({ holds }) => (holds ? namesIn(holds) : []));
  const makes = ({ id, kind }: Step) =>
    kind === 'output' || kind === 'model' || judged.includes(id);
  return steps.findLastIndex((step) => allSteps([step]).some(makes)) + 1 || steps.length;
}

/** Takes the steps and runs the checks. If one fails, the model has one more try. */
async function make(steps: Step[], frame: Frame): Promise<unknown> {
  const { journal, checks: verdicts } = frame.run;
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

  let judged = judge(frame, result);
  frame.failures = failuresIn(judged);
  if (retry && frame.failures.length > 0) {
    frame.output = retry.output;
    result = await takeSteps(retry.steps, frame);
    judged = judge(frame, result);
  }
  verdicts.push(...judged);
  const failures = failuresIn(judged);
  if (failures.length > 0) throw new Halt('failed', `a check failed: ${failures.join('; ')}`);
  return result;
}

function judge(frame: Frame, result: unknown) {
  const names = { ...frame.names, ...(frame.output ? {} : { output: result }) };
  return (frame.skill.procedure.checks ?? []).map((check) => verdictOn(check, names));
}

function verdictOn({ says, holds: condition }: Check, names: Record<string, unknown>) {
  try {
    return { says, holds: condition === undefined ? undefined : holds(condition, names) };
  } catch (error) {
    return { says: `${says} (${(error as Error).message})`, holds: false };
  }
}

const failuresIn = (judged: { says: string; holds?: boolean }[]) =>
  judged.filter(({ holds }) => holds === false).map(({ says }) => says);
