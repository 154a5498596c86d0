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
