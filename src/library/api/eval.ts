import type { Problem } from '../reports.ts';
import type { TaskLimits } from './agent.ts';

export const CONDITIONS = ['none', 'given', 'learned'] as const;

/** The skills that the agent has: none, the suite's own, or those from its work on other tasks. */
export type Condition = (typeof CONDITIONS)[number];

export interface SuiteOptions {
  /** Families, or tasks as `family/task`. The default is all. */
  only?: string[];
  onProgress?(progress: EvalProgress): void;
  signal?: AbortSignal;
}

export interface EvalOptions extends SuiteOptions {
  /** The default is all three. The others are compared with the first, in the order above. */
  conditions?: Condition[];
  /** How often each task is tried in each condition. The default is 1. */
  repeats?: number;
  /** Into how many parts a family is cut. Each is tried with what the rest taught. */
  folds?: number;
  /** For each attempt. */
  limits?: Partial<TaskLimits>;
  /** `provider:model`, in place of the one that is set. */
  model?: string;
  /** Where results are kept. If it holds those of a run that was stopped, that run goes on. */
  out?: string;
}

/** Told when a piece of work has ended. */
export interface EvalProgress {
  task: string;
  /** `practice` is work on a task in order to learn from it. It is not scored. */
  stage: Condition | 'practice' | 'check';
  success: boolean;
  done: number;
  total: number;
}

export interface Cost {
  steps: number;
  tokens: number;
  seconds: number;
}

export interface Outcome extends Cost {
  /** The agent finished, and the verifier passed. */
  success: boolean;
  status: 'done' | 'limit' | 'crashed';
  /** Which limit, or the error. */
  reason?: string;
  skills: { used: string[]; written: string[] };
}

export interface Scored extends Outcome {
  task: string;
  family: string;
  condition: Condition;
  repeat: number;
}

export interface Estimate {
  /** Over tasks, each with the mean of its repeats. */
  mean: number;
  /** At 95%. A cost has none when the families show no spread to judge by. */
  interval?: [low: number, high: number];
  /** The smallest true difference that a run like this would find four times in five. */
  detectable?: number;
}

export type Measures = Record<'success' | keyof Cost, Estimate>;

export interface EvalReport {
  suite: string;
  model: string;
  out: string;
  tasks: number;
  families: number;
  repeats: number;
  /** `used` counts the attempts in which the agent took up a skill. */
  conditions: (Measures & { condition: Condition; used: number })[];
  /** Each condition minus the baseline, task by task. */
  changes: (Measures & { condition: Condition; baseline: Condition })[];
  /** What it took to learn, in all. It is no part of the costs above. */
  practice: Cost & { attempts: number; libraries: number; activeSkills: number };
  attempts: Scored[];
  /** Tasks that cannot run here. */
  skipped: Problem[];
}

export interface CheckReport {
  suite: string;
  sound: string[];
  /** Tasks that cannot be read, run or trusted here. */
  faulty: Problem[];
}

export interface Evaluation {
  /** Measures what skills do for the agent. `suite` is a folder, or a name like `everyday`. */
  eval(suite: string, options?: EvalOptions): Promise<EvalReport>;
  /** Proves a suite's verifiers, with no model. */
  checkSuite(suite: string, options?: SuiteOptions): Promise<CheckReport>;
}
