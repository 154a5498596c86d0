import type { ProjectSummary } from './reports.ts';

export interface LearnOptions {
  /** Files or folders of history. Without them, the hosts' own folders are read. */
  paths?: string[];
  /** Projects to leave out from now on, by name or folder. They join the `exclude` setting. */
  exclude?: string[];
  /**
   * Asked on the first run that finds projects, before anything of theirs is stored.
   * Returns the names of those to exclude. If it throws, nothing is kept.
   */
  chooseProjects?: (projects: ProjectSummary[]) => string[] | Promise<string[]>;
  onProgress?: (progress: Progress) => void;
}

/** Files are counted while reading, projects while mining, and megabytes while downloading. */
export interface Progress {
  stage: 'reading' | 'mining' | 'downloading';
  done: number;
  total: number;
}

/** One conversation, in OpenAI or Anthropic chat form. */
export interface Conversation {
  messages: unknown[];
  success?: boolean;
  /** Tells apart conversations that read the same. */
  id?: string;
  /** An ISO time. Without dates, evidence is counted in conversations instead of days. */
  at?: string;
}

export const FEEDBACK_VERDICTS = ['accept', 'reject', 'correct'] as const;
export type FeedbackVerdict = (typeof FEEDBACK_VERDICTS)[number];

export interface FeedbackDetails {
  /** The request that the skill was used for. */
  request?: string;
  /** For a correction: what the skill produced, and what the user made of it. */
  before?: string;
  after?: string;
  /** Where the skill was used. A correction from a project teaches no other its words. */
  cwd?: string;
}

export interface NoteOptions {
  /** Where it is written. In a project, a note on a global skill shows only there. */
  cwd?: string;
}

export interface RecallOptions {
  /** Where the request was made. Without it, only skills that apply everywhere can match. */
  cwd?: string;
  /** In place of `cwd`. */
  projectId?: string;
  /** The files that are open. */
  files?: string[];
  /** Adds `explanations`. Name a skill to learn also why that one lost. */
  explain?: boolean | string;
  /** Wakes no dormant skill, and names the one that it would wake in `wakes`. */
  dryRun?: boolean;
}

export interface DecideOptions {
  /** That of the `Pending` which the user saw. If it has changed since, the answer is refused. */
  revision?: string;
}
