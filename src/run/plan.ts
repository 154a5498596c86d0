import type { StepReport } from '../library/api/run.ts';
import { modelOf } from '../library/model.ts';
import type { SkillStep, Step } from '../skill/procedure.ts';
import { badInput } from '../text/error.ts';
import { wordsOf } from './command.ts';
import { harmOf } from './consent/harm.ts';
import { ownTool, type Run } from './context.ts';
import { describe } from './describe.ts';
import { Frame } from './frame.ts';
import { MODEL_PURPOSE } from './model-step.ts';
import { requireKnownNames, setParameters } from './parameters.ts';

/** Skills that each use the next one twice add up quickly. */
const MOST_STEPS = 10_000;

export interface PlanEntry {
  step: Step;
  frame: Frame;
  report: StepReport;
  /** It depends on no condition, and is not left out. */
  isSure: boolean;
}

/** Every step that a run might take, with the values that are known now. Nothing is run. */
export function planOf(run: Run, values: Record<string, unknown>): PlanEntry[] {
  const plan: PlanEntry[] = [];

  function list(steps: Step[], frame: Frame, depth: number, isReached: boolean): void {
    for (const step of steps) {
      if (plan.length >= MOST_STEPS) {
        throw badInput(`${run.main.name} has over ${MOST_STEPS} steps.`);
      }
      const status = frame.isAmong(run.options.skip, step) ? 'skipped' : 'planned';
      const needs = needsOf(step, frame);
      const report = { ...describe(step, frame), status, depth, needs } as const;
      const isSure = isReached && status === 'planned' && needs !== 'choice';
      plan.push({ step, frame, report, isSure });
      if (status === 'skipped') continue;

      if (step.kind === 'skill') {
        const inner = frameFor(step, frame);
        if (inner) list(inner.skill.procedure.steps, inner, depth + 1, isSure);
        else list(step.steps ?? [], frame, depth + 1, isSure);
      } else if ('steps' in step) {
        list(step.steps, frame, depth + 1, false);
      }
      if (step.kind === 'decision' && step.otherwise.length > 0) {
        plan.push({ step, frame, report: { ...report, text: 'otherwise' }, isSure });
        list(step.otherwise, frame, depth + 1, false);
      }
    }
  }

  const frame = new Frame(run, run.main, { isPlan: true });
  setParameters(frame, values);
  list(run.main.procedure.steps, frame, 0, true);
  return plan;
}

function frameFor({ name, args }: SkillStep, outer: Frame): Frame | undefined {
  const skill = outer.run.skills.get(name);
  if (!skill) return undefined;
  const frame = new Frame(outer.run, skill, { isPlan: true });
  requireKnownNames(frame, args);
  setParameters(frame, {});
  for (const [name, value] of Object.entries(outer.fields(args))) frame.values.set(name, value);
  return frame;
}

function needsOf(step: Step, frame: Frame): StepReport['needs'] {
  if (step.optional && !frame.isAmong(frame.run.included, step)) return 'choice';
  if (step.kind === 'edit' || step.kind === 'slash') return 'handover';
  if (frame.isAmong(frame.run.options.grant, step)) return undefined;
  const isGuarded =
    (step.kind === 'shell' && harmOf(wordsOf(step, frame)) === 'unknown') ||
    (step.kind === 'tool' && !ownTool(frame.run, step.tool)?.harmless);
  return isGuarded ? 'confirmation' : undefined;
}

/** A mistyped id must not let a step run that was to be left out. */
export function requireKnownSteps(plan: PlanEntry[], { options }: Run): void {
  const { include = [], skip = [], grant = [] } = options;
  const ids = new Set(plan.map(({ report }) => report.id));
  const stray = [...include, ...skip, ...grant].find((id) => !ids.has(id));
  if (stray === undefined) return;
  const known = [...ids].join(', ');
  throw badInput(`There is no step ${stray}. There are ${known}.`);
}

/** A model or tool that is missing shows before the first step, unless the run may do without. */
export function requireModelAndTools(plan: PlanEntry[], run: Run): void {
  for (const { step } of plan.filter(({ isSure }) => isSure)) {
    if (step.kind === 'model') modelOf(run.workspace, MODEL_PURPOSE);
    if (step.kind === 'tool' && !ownTool(run, step.tool)) run.servers.find(step.tool);
  }
}
