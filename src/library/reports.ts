import type { Problem } from '../hosts/problem.ts';
import type { TimePattern } from '../learn/time-pattern.ts';
import type { Health } from '../learn/upkeep/health.ts';
import type { TestReport } from '../skill/code.ts';
import type { Evidence } from '../skill/proposal.ts';
import type { Skill } from '../skill/skill.ts';
import type { RunReport } from './api/run.ts';

export type { Problem };

export interface LearnReport {
  /** The files and folders that were searched. */
  lookedIn: string[];
  files: { read: number; unchanged: number };
  /** What could not be read, and skills that the gate refused, by their names. */
  problems: Problem[];
  /** What this run stored or brought up to date. */
  sessions: number;
  episodes: number;
  /** Other people whose work was read, as from a Hermes gateway, by their ids for `forUser`. */
  otherUsers: string[];
  /** Every project that is known, the busiest first. */
  projects: ProjectSummary[];
  changes: Change[];
  /** All that waits for more evidence or for review, not only from this run. */
  pending: Pending[];
}

export interface ProjectSummary {
  name: string;
  folders: string[];
  episodes: number;
  /** This run was the first to see it. */
  isNew: boolean;
  excluded: boolean;
}

export interface Change {
  change: 'new' | 'updated' | 'retired' | 'dormant' | 'woken';
  skill: Skill;
  reason: string;
  evidence?: EvidenceSummary;
}

/** A candidate, a draft, or an active skill with a held update or a newly learned time. */
export interface Pending {
  skill: Skill;
  /** Stands for this very question, in `approve` and `dismiss`. */
  revision: string;
  /** The evidence that it lacks, or why it was held. */
  reasons: string[];
  evidence?: EvidenceSummary;
  /** If it is there, the question is only whether to offer the skill at this time. */
  time?: TimePattern;
  /** For an update of an active skill, from `review`: what it changes in `SKILL.md`. */
  diff?: string;
  /** The update is there because the user's way of doing it has changed. */
  hasDrifted?: boolean;
  /** It is a merge: the skill of this name is archived on approval. */
  absorbs?: string;
  /** The question is whether to archive the skill. */
  archives?: boolean;
}

export interface TickReport {
  /** The questions that were put to the user. */
  offers: { skill: string; when: string; question: string }[];
  runs: UnattendedRun[];
  /** Times and edits that could not be used. */
  problems: Problem[];
}

export interface UnattendedRun extends Pick<RunReport, 'status' | 'reason'> {
  skill: string;
  /** The file that holds what it wrote. If it stopped, that is a draft. */
  output?: string;
}

export interface EvidenceSummary
  extends Pick<Evidence, 'sessions' | 'days' | 'replay' | 'quote' | 'contradictions' | 'saved'> {
  episodes: number;
  /** A candidate's `reasons` as figures, where it lacks nothing else. */
  shortOf?: Evidence['shortOf'];
  /** A few of the requests that asked for it. */
  requests: string[];
}

export interface RecordReport {
  /** How many episodes of the conversation were new or changed. */
  episodes: number;
}

export interface AddReport {
  added: Skill[];
  /** Added from the same folder before, and changed since. */
  updated: Skill[];
  unchanged: Skill[];
  /** Risky commands, files left out and updates held for review, by the skill's name. */
  warnings: { skill: string; warning: string }[];
  /** Folders that could not be read. */
  problems: Problem[];
}

export interface SkillDetail extends Skill {
  /** Its `SKILL.md`. */
  text: string;
  /** The `SKILL.md` of an update that waits for review. */
  heldText?: string;
  /** The other files that an agent wrote or changed, where they wait for review. */
  heldFiles: { path: string; content: string }[];
  tests: TestReport['status'];
  /** The paths of all its files. */
  files: string[];
  /** Why this version was made. */
  reason: string;
  /** Why it, or an update of it, waits for review. */
  reasons: string[];
  evidence?: EvidenceSummary;
  /** For a mined routine: the share of its episodes that took each step, by the step's id. */
  frequencies?: Evidence['frequencies'];
  /** Each learned line with where it came from. */
  sources: LineSource[];
  usage: Usage;
  health: Health;
  pinned: boolean;
  /** Most recent first. */
  notes: Note[];
}

export interface NoteReceipt extends Skill {
  /** The name of the project that the note stays in, where the skill itself is global. */
  notedIn?: string;
}

/** A piece of a skill's private experience. */
export interface Note {
  /** An ISO time. */
  at: string;
  /** Who or what wrote it, like `user`, `agent` or `tests`. */
  origin: string;
  text: string;
}

/** In how many episodes each of these happened to a skill. */
export interface Usage {
  offered: number;
  loaded: number;
  followed: number;
  accepted: number;
  corrected: number;
  rejected: number;
}

export interface TestResult extends TestReport {
  name: string;
  version: number;
}

export interface LineSource {
  line: string;
  /** How many episodes it was learned from. */
  episodes: number;
  /** The latest few of them that are still stored. */
  examples: { request: string; host: string; session: string; at?: string }[];
}
