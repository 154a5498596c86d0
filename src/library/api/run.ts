import type { Problem } from '../../hosts/problem.ts';
import type { Parameter } from '../../skill/procedure.ts';
import type { Skill } from '../../skill/skill.ts';

export interface RunOptions {
  /** Where to run. The default is the folder of the process. */
  cwd?: string;
  /** Parameters by name. A text is read as the parameter's type. */
  values?: Record<string, unknown>;
  /** Only lists the steps. Nothing is run, asked or recorded. */
  dryRun?: boolean;
  /** Ids of optional steps to take, and of any steps to leave out. */
  include?: string[];
  skip?: string[];
  /** Ids of steps that the user grants, with the targets that they have now. */
  grant?: string[];
  /** Only approves, grants and schedules. No step is taken. */
  later?: boolean;
  /** The caller's own tools, by the names that tool steps give. */
  tools?: Record<string, Tool>;
  /** Where a question cannot be put, the run does not go past it. */
  ask?: Partial<Questions>;
  /** From now on `tick` runs this version on its schedule, here and with these values. */
  unattended?: boolean;
  /** Is given the plan, before anything is asked. */
  onPlan?(plan: RunReport): void;
  /** Is told of each step when it is over. */
  onStep?(step: StepReport): void;
  signal?: AbortSignal;
}

export interface Tool {
  call(args: Record<string, unknown>): unknown;
  /** It changes nothing and reaches nobody, and so needs no confirmation. */
  harmless?: boolean;
}

/** What a run may have to ask of the user. */
export interface Questions {
  /** Before the first run of a version, and of a skill that recall only suggests. */
  approval(plan: RunReport): boolean | Promise<boolean>;
  value(parameter: Parameter): string | undefined | Promise<string | undefined>;
  /** Whether to take an optional step. */
  optional(step: PlannedStep): boolean | Promise<boolean>;
  /** Whether the user has now done a step that needs a person or an agent. */
  handover(step: PlannedStep): boolean | Promise<boolean>;
  /** Before a step that may destroy something or reach other people. `always` grants it. */
  confirmation(target: Target): Consent | Promise<Consent>;
}

export type Consent = 'once' | 'always' | 'no';

export interface PlannedStep {
  /** The skill that it belongs to, which may be one that the run's own uses. */
  skill: string;
  /** For a step of such a skill, it is `SKILL/ID`. */
  id: string;
  /** The command or call, with its values filled in. */
  text: string;
}

export interface Target extends PlannedStep {
  folder: string;
  /** For a push: each remote and branch that git would write to. */
  destinations: string[];
  /** What the command is given to read. */
  input?: string;
  /** False for a push whose destination is unknown: `always` then holds only this once. */
  canBeGranted: boolean;
}

export interface StepReport extends PlannedStep {
  status: 'planned' | 'done' | 'skipped' | 'stopped' | 'failed';
  /** The ends of what it printed or answered, redacted. */
  output?: string;
  /** In a plan: how deep in other steps it lies. */
  depth?: number;
  /** What the user will be asked, or what a stopped step lacks. */
  needs?: 'confirmation' | 'choice' | 'handover';
}

export interface RunReport {
  skill: Skill;
  /** Why this skill was chosen for a request. It is a guess if recall only suggests it. */
  chosen?: { reason: string; isGuess: boolean };
  /** A run is `stopped` where it lacks the user's word. */
  status: 'planned' | 'done' | 'stopped' | 'failed';
  reason?: string;
  steps: StepReport[];
  /** What the output steps wrote, also in a run that stopped. Else the last result or draft. */
  output: string;
  /** A check without an expression has no verdict. */
  checks: { says: string; holds?: boolean }[];
  /** The steps that were granted just now. */
  granted: Target[];
  /** In words, the times at which it runs unattended from now on. */
  schedule?: string;
  problems: Problem[];
}
