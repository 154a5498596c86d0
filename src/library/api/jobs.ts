import type { Problem } from '../reports.ts';

/** Work in the background: by any worker on PostgreSQL, and by this process on SQLite. */
export interface Jobs {
  /**
   * Asks for a user's learning, and so for the embedding and curation that follow it.
   * Call it after `record`. Requests that wait together are merged.
   */
  learn(userId: string): Promise<void>;
  /** Whether other processes see the same jobs, as they do on PostgreSQL. */
  areShared: boolean;
  /** Runs jobs in this process, until `stop` or `close`. */
  start(options?: WorkerOptions): Promise<void>;
  /** Takes no more jobs, and gives back those that do not end within 20 seconds. */
  stop(): Promise<void>;
}

export interface WorkerOptions {
  onJob?: (report: JobReport) => void;
  /** Told when the queue cannot be reached. The worker keeps trying. */
  onError?: (error: unknown) => void;
}

export type JobKind = 'learn' | 'embed' | 'curate' | 'gate' | 'rollout' | 'sweep' | 'expire';

export interface JobReport {
  kind: JobKind;
  /** Tells jobs of one kind apart. For a user's job, it is the hash of their id. */
  key: string;
  seconds: number;
  /** What the job passed over. */
  problems: Problem[];
  /** Why it failed. */
  error?: string;
}
