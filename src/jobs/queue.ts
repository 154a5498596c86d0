import type { JobKind } from '../library/api/jobs.ts';

export interface Request {
  kind: JobKind;
  /** Of the jobs with one kind and key, only one waits at a time. */
  key: string;
  input?: unknown;
  delaySeconds?: number;
}

export interface Ticket {
  kind: JobKind;
  id: string;
}

export interface Job extends Ticket, Pick<Request, 'key' | 'input'> {}

export type Status =
  | { state: 'waiting' | 'running' }
  | { state: 'done'; output: unknown }
  | { state: 'failed'; cause: string };

/** Where jobs wait. All that differs between SQLite and PostgreSQL is behind this. */
export interface Queue {
  /** There is no ticket for a request that was merged into another. */
  add(request: Request): Promise<Ticket | undefined>;
  /** The oldest job that is due. Its taker must `renew` the lease on it. */
  take(kind: JobKind): Promise<Job | undefined>;
  renew(ticket: Ticket): Promise<void>;
  /** Keeps the output for whoever waits for it. */
  complete(ticket: Ticket, output: unknown): Promise<void>;
  /** The job is tried again later, if it has retries left. */
  fail(ticket: Ticket, cause: string): Promise<void>;
  remove(ticket: Ticket): Promise<void>;
  status(ticket: Ticket): Promise<Status | undefined>;
  close(): Promise<void>;
}
