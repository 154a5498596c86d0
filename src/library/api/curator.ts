export interface Curator {
  /** Shows the curator's model batches of related episodes, and takes its calls to the gate. */
  run(options?: CurateOptions): Promise<CurationReport>;
}

export interface CurateOptions {
  /** Only chooses the batches. No model is called, and nothing changes. */
  dryRun?: boolean;
  /** The most batches and polished skills in this run. Each is one call of the curator's model. */
  maxCalls?: number;
  /** Asks this many times for each batch, and keeps the curation that does best, or none. */
  bestOf?: number;
}

export interface CurationReport {
  dryRun: boolean;
  batches: BatchReport[];
  /** The mined skills whose wording was sent, or would be. */
  polished: Polishing[];
  /** The batches that wait for a later run. */
  left: number;
}

export interface BatchReport {
  /** The name of its project. Work from a plain message log has none. */
  project?: string;
  /** What its episodes have in common. */
  topic: string;
  /** The ids of the episodes that are shown. */
  episodes: string[];
  calls: CallReport[];
  /** With `bestOf`, where there were episodes to score it on. */
  contest?: Contest;
  /** Why the model gave nothing to go by. A later run tries the batch again. */
  error?: string;
}

export interface CallReport extends Decision {
  call: 'skill_insert' | 'skill_update' | 'skill_delete' | 'no_change' | 'invalid';
}

/** What became of one call. */
export interface Decision {
  outcome: 'applied' | 'held' | 'refused' | 'invalid';
  /** Why it was refused, or why it, or its wording alone, waits for review. */
  reasons: string[];
  /** The skill that it was about, under the name that it got. */
  skill?: string;
  /** The version that it made. */
  version?: number;
}

/** Scores are from 0 to 1: how far the top skill's steps agree with what was really done. */
export interface Contest {
  /** The number of held-out episodes. */
  episodes: number;
  /** The score of changing nothing. */
  unchanged: number;
  curations: {
    score: number;
    /** It fails an episode which the library gets right today. */
    doesHarm: boolean;
    /** It adds lessons, or says what a skill is not for. That has no score, but breaks a tie. */
    advises: boolean;
  }[];
  /** The index of the winner, if there is one. */
  kept?: number;
}

export interface Polishing {
  skill: string;
  /** No replay can show that words are true, so a polish always waits for review. */
  isHeld: boolean;
  /** What the model wrote and was left out, and why. */
  dropped: { text: string; reason: string }[];
  /** Why the model gave nothing to go by. A later run tries the skill again. */
  error?: string;
}
