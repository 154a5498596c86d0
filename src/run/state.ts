import type { Questions, RunOptions, RunReport } from '../library/runs/api.ts';
import type { Workspace } from '../library/workspace.ts';
import { asText, type BUILT_INS, filled, rootOf } from '../skill/procedure/values.ts';
import type { Step, Text, Value } from '../skill/procedure.ts';
import type { Journal } from './journal.ts';
import type { Runnable } from './load.ts';
import type { McpServers } from './mcp-servers.ts';

/** All that one run shares, whichever skill it is in. */
export interface Run {
  workspace: Workspace;
  options: RunOptions;
  ask: Partial<Questions>;
  cwd: string;
  /** The skill that is run and all that it uses, by name. */
  skills: ReadonlyMap<string, Runnable>;
  profile: Record<string, string>;
  today: string;
  servers: McpServers;
  journal: Journal;
  checks: RunReport['checks'];
}

/** Ends a run before its last step. */
export class Halt extends Error {
  readonly status: 'stopped' | 'failed';

  constructor(status: Halt['status'], reason: string) {
    super(reason);
    this.status = status;
  }
}

/** One skill's part of a run: what its names stand for, and what it has written. */
export class Frame {
  readonly run: Run;
  readonly skill: Runnable;
  readonly values = new Map<string, unknown>();
  /** The ids of the steps that are left out. */
  readonly skipped = new Set<string>();
  output = '';
  /** The checks that the last attempt failed. */
  failures: string[] = [];
  /** Holds the files of the skill's version, if a step refers to them. */
  folder = '<skill>';

  constructor(run: Run, skill: Runnable) {
    this.run = run;
    this.skill = skill;
  }

  /** Every name, as an expression sees it. */
  get names(): Record<string, unknown> {
    const builtIns: Record<(typeof BUILT_INS)[number], unknown> = {
      profile: { ...this.run.profile, ...this.skill.procedure.style },
      today: this.run.today,
      skill: this.folder,
      output: this.output,
    };
    return { ...builtIns, ...Object.fromEntries(this.values) };
  }

  /** The id by which the user knows a step. */
  idOf({ id }: Step): string {
    const [main] = this.run.skills.values();
    return this.skill === main ? id : `${this.skill.name}/${id}`;
  }

  isAmong(ids: string[] | undefined, step: Step): boolean {
    return ids?.includes(this.idOf(step)) === true;
  }

  find(slot: string): unknown {
    if (this.values.has(slot)) return this.values.get(slot);
    const root = rootOf(slot);
    return fieldOf(this.values.has(root) ? { [root]: this.values.get(root) } : this.names, slot);
  }

  fill(value: Value): unknown {
    return filled(value, (slot) => {
      const found = this.find(slot);
      if (found === undefined) throw new Error(`${slot} has no value`);
      return found;
    });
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
