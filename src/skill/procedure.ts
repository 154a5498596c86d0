import type { Binding, Triggers } from './procedure/triggers.ts';

export type { Binding, Intent, TimeTrigger, TriggerEvent } from './procedure/triggers.ts';

/** The machine-readable side of a skill. `procedure/schema.ts` has its form in `wonted.yaml`. */
export interface Procedure {
  format: 1;
  /** These two let a folder do without a `SKILL.md`. */
  name?: string;
  description?: string;
  scope: 'project' | 'global';
  triggers: Triggers;
  parameters: Parameter[];
  steps: Step[];
  /** Keys of the profile, with the values that hold for this skill. */
  style?: Record<string, string>;
  checks?: Check[];
  /** Skills that it builds on, besides those that its steps name. */
  uses?: string[];
  sharing?: 'private' | 'team';
  polish?: Polish;
}

/** A curator's wording of a mined skill, which is laid over all that the miner goes on to find. */
export interface Polish {
  name?: string;
  description?: string;
  /** Why a step is taken, by its command or tool. */
  reasons?: Record<string, string>;
  /** More ways to ask for it. */
  phrasings?: string[];
}

export interface Parameter {
  name: string;
  type: 'string' | 'number' | 'boolean' | 'list' | 'json' | 'file';
  description?: string;
  default?: Value;
  /** The first that gives a value holds. Failing all, it is left to whoever follows the skill. */
  bindings?: Binding[];
}

/** A condition on the output. Without an expression that `holds`, only a reader can judge it. */
export interface Check {
  says: string;
  holds?: string;
}

export type Scalar = string | number | boolean;

/** Stands for the value that it names, after a `prefix` like `--base=` and before the `rest`. */
export interface Slot {
  slot: string;
  prefix?: string;
  rest?: Text;
}

export type Text = string | Slot;
export type Value = Scalar | Slot | { list: Value[] } | { map: Record<string, Value> };

/** The form of a model's answer. A list holds the one form that all its items have. */
export type Shape = 'string' | 'number' | 'boolean' | [Shape] | { [field: string]: Shape };

interface AnyStep {
  /** Later steps know its result by this name. */
  id: string;
  optional?: boolean;
  /** Usually done several times in a row, once for each item. */
  repeats?: boolean;
}

export interface ShellStep extends AnyStep {
  kind: 'shell';
  /** Where to run it, relative to the project. */
  folder?: string;
  words: Text[];
  input?: Text;
  parse?: 'lines' | 'json';
}

export interface ToolStep extends AnyStep {
  kind: 'tool';
  tool: string;
  args: Record<string, Value>;
}

export interface EditStep extends AnyStep {
  kind: 'edit';
  /** One that ends with a slash stands for a file in that folder. */
  path: string;
}

/** A slash command or skill of the host. */
export interface SlashStep extends AnyStep {
  kind: 'slash';
  name: string;
  args?: string;
}

export interface ModelStep extends AnyStep {
  kind: 'model';
  prompt: Text;
  returns?: Record<string, Shape>;
}

export interface DecisionStep extends AnyStep {
  kind: 'decision';
  condition: string;
  steps: Step[];
  otherwise: Step[];
}

export interface LoopStep extends AnyStep {
  kind: 'loop';
  list: string;
  item: string;
  steps: Step[];
}

export interface SkillStep extends AnyStep {
  kind: 'skill';
  name: string;
  args: Record<string, Value>;
  /** What the skill stands for, spelled out. They are taken where it is not in use. */
  steps?: Step[];
}

export interface OutputStep extends AnyStep {
  kind: 'output';
  text: Text;
}

/** What an agent is seen to do, and so all that the miner finds. */
export type BasicStep = ShellStep | ToolStep | EditStep | SlashStep;
export type Step = BasicStep | ModelStep | DecisionStep | LoopStep | SkillStep | OutputStep;
