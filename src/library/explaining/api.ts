import type { Episode } from '../../episode/episode.ts';
import type { Occasion } from '../../hook/spool.ts';
import type { Procedure } from '../../skill/procedure.ts';
import type { Origin, State } from '../../skill/skill.ts';
import type { Pending } from '../reports.ts';

/** What a person reads to see why a skill is as it is, and why it was offered or not. */
export interface Explaining {
  /** One item of `review`, with all that an approval would put into use. */
  question(name: string): Promise<Question>;
  /** The work that a skill came from, and how it has fared. */
  background(name: string): Promise<Background>;
  /** Who uses what, around one skill or among all. */
  graph(name?: string): Promise<SkillLinks[]>;
  /** The skills that the hooks offered of late, newest first. */
  offers(): Promise<LoggedOffer[]>;
  /** The prompts for which they offered none, newest first. */
  silences(): Promise<Silence[]>;
}

/** Its `revision`, text and changes always belong together. */
export interface Question extends Pending {
  /** Who wrote what waits. */
  origin: Origin;
  /** The `SKILL.md` that waits. */
  text: string;
  /** A unified diff of all its files from those in use, which for a new skill are none. */
  changes: string;
}

export interface Background {
  procedure?: Procedure;
  /** The skills that its procedure uses, and that do not exist. */
  missing: string[];
  /** How many of the episodes that it was learned from are still stored. */
  episodes: number;
  /** Newest first. */
  latest: PastEpisode[];
  /** At the end of each day on which it came up, oldest first, and today if it lies idle. */
  health: { day: string; score: number; weight: number }[];
}

export type PastEpisode = Pick<
  Episode,
  'id' | 'request' | 'host' | 'at' | 'outcome' | 'correction'
>;

/** A skill, with those that it uses and those that use it. */
export interface SkillLinks {
  name: string;
  uses: string[];
  usedBy: string[];
  /** Missing for a name that is used, but that no skill has. */
  state?: State;
}

/** A skill that a hook gave to an agent. */
export interface LoggedOffer {
  id: string;
  /** An ISO time. */
  at: string;
  skill: string;
  occasion: Exclude<Occasion, 'briefing'>;
  score: number;
  /** What the user had asked. It is known once `learn` has read that turn. */
  request?: string;
  /** The user's last word on this skill for this request was `reject`. */
  isRejected: boolean;
}

/** A prompt for which a hook offered nothing. */
export interface Silence {
  /** An ISO time. */
  at: string;
  request: string;
  /** The best match, which fell short. */
  closest?: { skill: string; score: number; isAccepted: boolean };
}
