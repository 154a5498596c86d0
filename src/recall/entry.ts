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
  /** What the user typed before the routine, or accepted the skill for. */
  requests: string[];
  /** Requests that look alike but led elsewhere, or for which the skill was rejected. */
  counterRequests: string[];
  /** The measured share of its firings that were right. */
  trigger?: number;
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
