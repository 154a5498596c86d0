import type { Procedure } from '../skill/procedure.ts';
import type { Skill } from '../skill/skill.ts';

/** All that recall knows of one active skill. */
export interface IndexEntry {
  id: string;
  skill: Skill;
  /** Without one, the skill applies everywhere. */
  projectId?: string;
  body: string;
  procedure?: Procedure;
  /** Those that its front matter declares. A procedure may have more. */
  keywords?: string[];
  /** What the user typed before the routine, or accepted the skill for. */
  requests: string[];
  /** Requests that look alike but led elsewhere, or for which the skill was rejected. */
  counterRequests: string[];
  /** The measured share of its firings that were right. */
  trigger?: number;
  brief?: Brief;
  /** The latest notes, as they show in each project that has its own, and under `''` elsewhere. */
  notes?: Record<string, string[]>;
}

/** A skill's line in the briefing. Lower sections come first, and in each the greater weights. */
export interface Brief {
  section: number;
  weight: number;
  line: string;
}

/** What calls a skill up without a request. */
export interface Standing {
  number: number;
  brief?: Brief;
  failures: { words: string[]; error?: string }[];
}

export type Decision = 'use' | 'suggest' | 'none';

export interface Recall {
  /** What to do with the first match. */
  decision: Decision;
  reason: string;
  /** Best first, up to five, also when the decision is `none`. */
  matches: Match[];
}

export interface Match extends Skill {
  /** Confidence, from 0 to 1. */
  score: number;
  /** A routine's expected calls, with the arguments that are already known. */
  plan?: { tool: string; args: Record<string, unknown> }[];
}
