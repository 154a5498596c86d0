import { unique } from '../../text/tally.ts';
import type { BasicStep, Procedure, Step, Value } from '../procedure.ts';
import { slotsIn } from './values.ts';

/** The id of a step that was given none. Steps are counted from the top. */
export const stepId = (index: number) => `step-${index + 1}`;
export const isCountedId = (id: string) => /^step-\d+$/.test(id);

function innerSteps(step: Step): Step[] {
  if (step.kind === 'decision') return [...step.steps, ...step.otherwise];
  return ('steps' in step && step.steps) || [];
}

/** Every step, at any depth. */
export function allSteps(steps: Step[]): Step[] {
  return steps.flatMap((step) => [step, ...allSteps(innerSteps(step))]);
}

/** The calls that an agent would be seen to make. Those that hang on a condition are optional. */
export function basicSteps(steps: Step[]): BasicStep[] {
  return steps.flatMap((step): BasicStep[] => {
    switch (step.kind) {
      case 'model':
      case 'output':
        return [];
      case 'decision':
      case 'loop':
        return basicSteps(innerSteps(step)).map((inner) => ({ ...inner, optional: true }));
      case 'skill':
        if (step.steps) return basicSteps(step.steps);
        return [{ id: step.id, kind: 'slash', name: step.name, optional: step.optional }];
      default:
        return [step];
    }
  });
}

/** What the step itself refers to, each once. */
export const slotsOf = (step: Step): string[] => unique(valuesOf(step).flatMap(slotsIn));

/** The arguments that hand another skill all the values which these steps refer to. */
export function passedOn(steps: Step[]): Record<string, Value> {
  return Object.fromEntries(steps.flatMap(slotsOf).map((slot) => [slot, { slot }]));
}

function valuesOf(step: Step): (Value | undefined)[] {
  switch (step.kind) {
    case 'shell':
      return [...step.words, step.input];
    case 'tool':
    case 'skill':
      return Object.values(step.args);
    case 'model':
      return [step.prompt];
    case 'output':
      return [step.text];
    default:
      return [];
  }
}

export function skillsUsedBy(procedure: Procedure | undefined): string[] {
  const steps = allSteps(procedure?.steps ?? []);
  const named = steps.flatMap((step) => (step.kind === 'skill' ? step.name : []));
  return unique([...named, ...(procedure?.uses ?? [])]);
}
