import type { TaskLimits, TaskOptions } from '../../library/api/agent.ts';
import type { Questions, RunOptions, Tool } from '../../library/api/run.ts';
import type { Edit, FormStep, ProcedureForm } from '../../library/editing/api.ts';
import type { NewSkill, SkillChange, TextFile } from '../../library/for-agents/api.ts';
import type { FeedbackDetails } from '../../library/requests.ts';
import type { TeachOptions } from '../../library/teach/api.ts';
import {
  anyObject,
  arrayOf,
  boolean,
  booleanOr,
  callback,
  number,
  object,
  optional,
  options,
  partial,
  recordOf,
  signal,
  string,
  strings,
} from './checks.ts';

// The larger arguments, and those that several calls take.

export const place = { cwd: string, projectId: string };

export const form = object<ProcedureForm>({
  keywords: strings,
  times: strings,
  inputs: strings,
  steps: arrayOf(
    object<FormStep>({
      kind: string,
      text: string,
      optional: optional(boolean),
      kept: optional(object({ place: number, keys: strings })),
    }),
  ),
  style: arrayOf(object({ key: string, value: string })),
  checks: arrayOf(object({ says: string, holds: string })),
});

export const edit = object<Edit>({
  basedOn: number,
  over: optional(number),
  text: optional(string),
  form: optional(form),
});

export const teachOptions = options<TeachOptions>({
  ...place,
  form,
  from: string,
  examples: strings,
  last: boolean,
  global: boolean,
  name: string,
  model: boolean,
  confirm: booleanOr('function'),
  chooseProjects: callback,
});

export const feedback = {
  name: string,
  verdict: string,
  details: options<FeedbackDetails>({
    request: string,
    before: string,
    after: string,
    cwd: string,
  }),
};

export const runOptions = options<RunOptions>({
  cwd: string,
  values: anyObject,
  dryRun: boolean,
  include: strings,
  skip: strings,
  grant: strings,
  later: boolean,
  tools: recordOf(object<Tool>({ call: callback, harmless: optional(boolean) })),
  ask: partial<Questions>({
    approval: callback,
    value: callback,
    optional: callback,
    handover: callback,
    confirmation: callback,
  }),
  unattended: boolean,
  onPlan: callback,
  onStep: callback,
  signal,
});

export const limits = partial<TaskLimits>({
  steps: number,
  tokens: number,
  seconds: number,
  contextTokens: number,
});

export const taskOptions = options<TaskOptions>({
  cwd: string,
  resume: booleanOr('string'),
  model: string,
  limits,
  approve: callback,
  onEvent: callback,
  signal,
});

const files = optional(arrayOf(object<TextFile>({ path: string, content: string })));

export const newSkill = object<NewSkill>({
  name: string,
  description: string,
  instructions: string,
  files,
  global: optional(boolean),
});

export const skillChange = object<SkillChange>({
  name: string,
  basedOn: number,
  reason: string,
  description: optional(string),
  instructions: optional(string),
  files,
  remove: optional(strings),
});
