import type { Health } from '../../learn/upkeep/health.ts';
import type { Skill } from '../../skill/skill.ts';

export type { Health };

/** The calls that keep a library small and current. */
export interface Upkeep {
  /** Says what would sleep, wake or merge. With `apply` it does so, and merges wait for review. */
  tidy(options?: TidyOptions): Promise<TidyReport>;
  /** A pinned skill never sleeps or retires by itself. */
  pin(name: string): Promise<Skill>;
  unpin(name: string): Promise<Skill>;
  /** Takes a skill out of use until it is restored. Nothing of it is erased. */
  archive(name: string): Promise<Skill>;
  /** Brings back a dormant or archived skill, and starts its health afresh. */
  restore(name: string): Promise<Skill>;
}

export interface TidyOptions {
  apply?: boolean;
}

export interface TidyReport {
  applied: boolean;
  sleep: Advice[];
  wake: Advice[];
  merges: MergeAdvice[];
  /** The user's own skills that would sleep if Wonted had written them. They stay as they are. */
  suggestions: Advice[];
  /** Active skills whose next version waits for review. */
  updates: Advice[];
}

export interface Advice {
  skill: Skill;
  reason: string;
}

export interface MergeAdvice {
  /** It would keep its name, and hold both. */
  skill: Skill;
  absorbs: Skill;
  /** From 0.7 to 1. */
  overlap: number;
  /** Why the two cannot be merged. Tests are run only with `apply`. */
  obstacles: string[];
}
