import type { JobKind } from '../library/api/jobs.ts';

interface Policy {
  /** For one try. */
  limitSeconds: number;
  retries: number;
  /** Before the first retry. It doubles with each. */
  retrySeconds: number;
  /**
   * Where a caller waits for the result: how long it waits for a worker to begin.
   * Only these jobs hold more than an owner's key.
   */
  patienceSeconds?: number;
}

export const POLICIES = {
  learn: { limitSeconds: 300, retries: 5, retrySeconds: 1 },
  embed: { limitSeconds: 600, retries: 5, retrySeconds: 30 },
  curate: { limitSeconds: 1800, retries: 2, retrySeconds: 300 },
  gate: { limitSeconds: 600, retries: 2, retrySeconds: 1, patienceSeconds: 60 },
  rollout: { limitSeconds: 3600, retries: 2, retrySeconds: 1, patienceSeconds: 600 },
  sweep: { limitSeconds: 600, retries: 0, retrySeconds: 1 },
  expire: { limitSeconds: 3600, retries: 5, retrySeconds: 60 },
} satisfies Record<JobKind, Policy>;

export const KINDS = Object.keys(POLICIES) as JobKind[];

/** A caller waits for the result of such a job. */
export const isAwaited = (kind: JobKind) => 'patienceSeconds' in POLICIES[kind];

/** A job whose worker gives no sign of life for so long goes back to the queue. */
export const LEASE_SECONDS = 15;
