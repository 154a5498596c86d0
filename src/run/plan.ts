import type { StepReport } from '../library/runs/api.ts';
import type { SkillStep, Step } from '../skill/procedure.ts';
import { WontedError } from '../text/error.ts';
import { ownTool } from './act.ts';
import { harmOf } from './consent/harm.ts';
import { describe, foreseen, foreseenWords } from './describe.ts';
import { setParameters } from './parameters.ts';
import { Frame } from './state.ts';

/** Skills that each use the next one twice add up quickly. */
const MOST_STEPS = 10_000;

/** Every step that a run might take, with the values that are known now. Nothing is run. */
export function planOf(outer: Frame, values: Record<string, unknown>): StepReport[] {
  const plan: StepReport[] = [];

  function list(steps: Step[], frame: Frame, depth: number): void {
    for (const step of steps) {
      if (plan.length >= MOST_STEPS) {
        throw new WontedError('bad-input', `${outer.skill.name} has over ${MOST_STEPS} steps.`);
      }
      const status = frame.isAmong(frame.run.options.skip, step) ? 'skipped' : 'planned';
      const planned = { ...describe(step, frame), status, depth } as const;
      plan.push({ ...planned, needs: needsOf(step, frame) });
      if (status === 'skipped' || !('steps' in step || step.kind === 'skill')) continue;

      const used = step.kind === 'skill' ? frameFor(step, frame) : undefined;
      list(used?.skill.procedure.steps ?? step.steps ?? [], used ?? frame, depth + 1);
      if (step.kind !== 'decision' || step.otherwise.length === 0) continue;
      plan.push({ ...planned, text: 'otherwise' });
      list(step.otherwise, frame, depth + 1);
    }
  }

  const frame = new Frame(outer.run, outer.skill);
  setParameters(frame, values);
  list(frame.skill.procedure.steps, frame, 0);
  return plan;
}

function frameFor({ name, args }: SkillStep, outer: Frame): Frame | undefined {
  const skill = outer.run.skills.get(name);
  if (!skill) return undefined;
  const frame = new Frame(outer.run, skill);
  setParameters(frame, {});
  for (const [name, value] of Object.entries(args)) frame.values.set(name, foreseen(value, outer));
  return frame;
}

function needsOf(step: Step, frame: Frame): StepReport['needs'] {
  if (step.optional && !frame.isAmong(frame.run.options.include, step)) return 'choice';
  if (step.kind === 'edit' || step.kind === 'slash') return 'handover';
  const isGuarded =
    (step.kind === 'shell' && harmOf(foreseenWords(step.words, frame)) === 'unknown') ||
    (step.kind === 'tool' && !ownTool(frame.run, step.tool)?.harmless);
  return isGuarded ? 'confirmation' : undefined;
}
