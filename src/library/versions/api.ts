import type { Skill } from '../../skill/skill.ts';
import type { EvidenceSummary } from '../reports.ts';

export interface Versions {
  /** Newest first. */
  log(name: string): Promise<LoggedVersion[]>;
  /** Puts an earlier version into use again, as a new one. */
  undo(name: string, options?: UndoOptions): Promise<UndoReport>;
}

export interface LoggedVersion {
  version: number;
  /** An ISO time. */
  at: string;
  reason: string;
  /** The version that it was made from. The first has none. */
  basedOn?: number;
  isCurrent: boolean;
  /** Why the gate held it, if it did. */
  heldFor: string[];
  evidence?: EvidenceSummary;
  /** A unified diff from `basedOn`. */
  diff: string;
}

export interface UndoOptions {
  /** The default is the version that the current one was made from. */
  to?: number;
}

export interface UndoReport {
  skill: Skill;
  /** The version whose files came back. */
  restored: number;
  /** The skills that a merge had taken in, and that are back. */
  unmerged: Skill[];
  /** Why it waits for review instead, if it does. */
  heldFor: string[];
}
