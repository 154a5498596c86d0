import type { Procedure, TimeTrigger } from '../skill/procedure.ts';
import type { Occasion } from '../skill/proposal.ts';
import type { Skill } from '../skill/skill.ts';

/** All that recall knows of one active skill. */
export interface IndexEntry {
  id: string;
  skill: Skill;
  /** Without one, the skill applies everywhere. */
  projectId?: string;
  body: string;
  /** Only the user may start it, so a hook does not bring it up for a request. */
  isManual?: boolean;
  procedure?: Procedure;
  /** Those that its front matter declares. A procedure may have more. */
  keywords?: string[];
  /** What the user typed before the routine, or accepted the skill for. */
  requests: string[];
  /** Requests that look alike but led elsewhere, or for which the skill was rejected. */
  counterRequests: string[];
  /** The wordings that the user's latest verdict was for, and against. */
  accepted?: string[];
  rejected?: string[];
  /** Its record: the share of its firings that were right, in replay and in use. */
  trigger?: number;
  /** Raised by accepted uses, and lowered by faults and idleness. It is 1 to begin with. */
  weight?: number;
  /** From 0 to 1. */
  health?: number;
  /** When it was asked for or followed. */
  occasions?: Occasion[];
  schedule?: Schedule;
  brief?: Brief;
  /** The latest notes, as they show in each project that has its own, and under `''` elsewhere. */
  notes?: Record<string, string[]>;
}

/** When a skill is offered. */
export interface Schedule {
  /** A learned one has its own words. */
  times: (TimeTrigger & { says?: string })[];
  /** How many of its latest offers in a row were refused. */
  refusals: number;
}

/** What in a request's context speaks for a skill. */
export interface Cues {
  id: string;
  files: string[];
  afterEdits: boolean;
  afterSkills: string[];
  isTimed: boolean;
  /** It has been asked for, so it may be "the usual". */
  isHabitual: boolean;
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
  /** The names of the skills to choose from, where "the usual" could be any of them. */
  choices?: string[];
  /** If it was asked for: one for each match, and one for the skill that was named. */
  explanations?: Explanation[];
}

export interface Explanation {
  name: string;
  /** What this skill would get if it came first. */
  decision: Decision;
  score: number;
  /** What speaks for it. Odds add up, and are even at 1. A keyword needs none. */
  evidence: { route: 'keyword' | 'text' | 'context'; says: string; odds?: number }[];
  /** The share of its firings that were right. */
  record?: number;
  /** Why it is not the skill to use, if it is not. */
  lost?: string;
}

export interface Match extends Skill {
  /** Confidence, from 0 to 1. */
  score: number;
  /** A routine's expected calls, with the arguments that are already known. */
  plan?: { tool: string; args: Record<string, unknown> }[];
}
