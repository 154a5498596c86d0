import {
  asText,
  type BUILT_INS,
  filled,
  mapFields,
  rootOf,
  slotsIn,
} from '../skill/procedure/values.ts';
import type { Step, Text, Value } from '../skill/procedure.ts';
import type { Run } from './context.ts';
import type { Runnable } from './load.ts';

/** How a plan shows a value that is not known yet. */
export const UNKNOWN_VALUE = /^<[\w.-]+>$/;

/** One skill's part of a run: what its names stand for, and what it has written. */
export class Frame {
  readonly run: Run;
  readonly skill: Runnable;
  /** Nothing is run, so a value may still be unknown. */
  readonly isPlan: boolean;
  readonly values = new Map<string, unknown>();
  /** What the user typed when asked for a parameter. */
  readonly answers: Record<string, string> = {};
  /** The ids of the steps that are left out. */
  readonly skipped = new Set<string>();
  output = '';
  /** The checks that the last attempt failed. */
  failures: string[] = [];
  /** Holds the files of the skill's version, if a step refers to them. */
  folder?: string;

  constructor(run: Run, skill: Runnable, { isPlan = false } = {}) {
    this.run = run;
    this.skill = skill;
    this.isPlan = isPlan;
  }

  /** Every name, as an expression sees it. */
  get names(): Record<string, unknown> {
    const builtIns: Record<(typeof BUILT_INS)[number], unknown> = {
      profile: { ...this.run.profile, ...this.skill.procedure.style },
      today: this.run.today,
      skill: this.folder ?? '<skill>',
      output: this.isPlan ? undefined : this.output,
    };
    return { ...builtIns, ...Object.fromEntries(this.values) };
  }

  /** The id by which the user knows a step. */
  idOf({ id }: Step): string {
    return this.skill === this.run.main ? id : `${this.skill.name}/${id}`;
  }

  isAmong(ids: string[] | undefined, step: Step): boolean {
    return ids?.includes(this.idOf(step)) === true;
  }

  find(slot: string): unknown {
    if (this.values.has(slot)) return this.values.get(slot);
    const root = rootOf(slot);
    return fieldOf(this.values.has(root) ? { [root]: this.values.get(root) } : this.names, slot);
  }

  /** The value, with `<name>` for what is not known. */
  preview(value: Value): unknown {
    return filled(value, (slot) => {
      const found = this.find(slot);
      return found === undefined ? `<${slot}>` : found;
    });
  }

  requireValues(value: Value): void {
    const missing = slotsIn(value).find((slot) => this.find(slot) === undefined);
    if (missing && !this.isPlan) throw new Error(`${missing} has no value`);
  }

  fill(value: Value): unknown {
    this.requireValues(value);
    return this.preview(value);
  }

  fields(fields: Record<string, Value>): Record<string, unknown> {
    return mapFields(fields, (value) => this.fill(value));
  }

  text(text: Text): string {
    return asText(this.fill(text));
  }
}

/** A key may have dots of its own, as those of the profile do. */
function fieldOf(holder: unknown, path: string): unknown {
  if (typeof holder !== 'object' || holder === null) return undefined;
  if (Object.hasOwn(holder, path)) return Reflect.get(holder, path);
  const key = rootOf(path);
  if (!Object.hasOwn(holder, key)) return undefined;
  return fieldOf(Reflect.get(holder, key), path.slice(key.length + 1));
}
