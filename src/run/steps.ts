import { evaluate, holds } from '../skill/procedure/expression.ts';
import type { LoopStep, SkillStep, Step } from '../skill/procedure.ts';
import { messageOf } from '../text/error.ts';
import { takeAction } from './action.ts';
import { Halt } from './context.ts';
import { describe } from './describe.ts';
import { Frame } from './frame.ts';
import { takeFromResults } from './parameters.ts';
import { prepareProcedure, runProcedure } from './procedure.ts';

/** Takes the steps in turn, and returns the result of the last. */
export async function takeSteps(steps: Step[], frame: Frame): Promise<unknown> {
  let result: unknown;
  for (const step of steps) {
    if (frame.skipped.has(step.id)) {
      frame.run.journal.add({ ...describe(step, frame), status: 'skipped' });
      continue;
    }
    try {
      frame.run.options.signal?.throwIfAborted();
      await takeFromResults(frame, step);
      result = await take(step, frame);
    } catch (error) {
      if (error instanceof Halt) throw error;
      throw new Halt('failed', `${frame.idOf(step)} failed: ${messageOf(error)}`);
    }
    frame.values.set(step.id, result);
  }
  return result;
}

async function take(step: Step, frame: Frame): Promise<unknown> {
  switch (step.kind) {
    case 'output': {
      const text = frame.text(step.text).replace(/\n$/, '');
      frame.output += frame.output ? `\n${text}` : text;
      frame.run.draft = frame.output;
      return text;
    }
    case 'decision':
      return takeSteps(holds(step.condition, frame.names) ? step.steps : step.otherwise, frame);
    case 'loop':
      return loop(step, frame);
    case 'skill':
      return useSkill(step, frame);
    default:
      return takeAction(step, frame);
  }
}

async function loop({ list, item, steps }: LoopStep, frame: Frame): Promise<unknown[]> {
  const items = evaluate(list, frame.names);
  if (!Array.isArray(items)) {
    throw new Error(`${list} is no list. A command gives one with parse: lines`);
  }
  const outer = frame.values.get(item);
  const results = [];
  for (const value of items) {
    frame.values.set(item, value);
    results.push(await takeSteps(steps, frame));
  }
  if (outer === undefined) frame.values.delete(item);
  else frame.values.set(item, outer);
  return results;
}

async function useSkill(step: SkillStep, frame: Frame): Promise<unknown> {
  const skill = frame.run.skills.get(step.name);
  if (!skill) return takeSteps(step.steps ?? [], frame);
  const inner = new Frame(frame.run, skill);
  await prepareProcedure(inner, frame.fields(step.args));
  return runProcedure(inner);
}
