import { setTimeout as sleep } from 'node:timers/promises';
import type { JobKind, WorkerOptions } from '../library/api/jobs.ts';
import type { Problem } from '../library/reports.ts';
import { messageOf } from '../text/error.ts';
import { KINDS, LEASE_SECONDS, POLICIES } from './kinds.ts';
import type { Job, Queue } from './queue.ts';

export interface Done {
  problems?: Problem[];
  /** For a caller who waits. */
  output?: unknown;
}

/** It may run twice for one job, and must then do no harm. */
export type Handler = (job: Job, signal: AbortSignal) => Promise<Done>;

export interface Worker {
  stop(): Promise<void>;
}

const IDLE_MS = 500;
const RENEW_MS = (LEASE_SECONDS * 1000) / 5;
const SWEEP_MS = 60_000;
const GRACE_MS = 20_000;

/** Runs one job of each kind at a time, so that a slow kind holds up no other. */
export function startWorker(
  queue: Queue,
  handlers: Record<JobKind, Handler>,
  { onJob, onError = () => {} }: WorkerOptions,
): Worker {
  const stopping = new AbortController();
  const cutShort = new Set<(reason: Error) => void>();
  const rest = (ms: number) => sleep(ms, undefined, { signal: stopping.signal }).catch(() => {});

  async function workOn(kind: JobKind): Promise<void> {
    while (!stopping.signal.aborted) {
      const job = await queue.take(kind).catch(onError);
      await (job ? run(job).catch(onError) : rest(IDLE_MS));
    }
  }

  async function keepSweeping(): Promise<void> {
    await queue.add({ kind: 'expire', key: 'at start' }).catch(onError);
    while (!stopping.signal.aborted) {
      await queue.add({ kind: 'sweep', key: 'all' }).catch(onError);
      await rest(SWEEP_MS);
    }
  }

  async function run(job: Job): Promise<void> {
    const start = performance.now();
    const { kind, key } = job;
    const about = () => ({ kind, key, seconds: (performance.now() - start) / 1000 });
    const renewal = setInterval(() => queue.renew(job).catch(onError), RENEW_MS);
    try {
      const { problems = [], output } = await withinLimit(job);
      await (output === undefined ? queue.remove(job) : queue.complete(job, output));
      onJob?.({ ...about(), problems });
    } catch (error) {
      onJob?.({ ...about(), problems: [], error: messageOf(error) });
      await queue.fail(job, messageOf(error));
    } finally {
      clearInterval(renewal);
    }
  }

  /** A handler that does not heed its signal is left behind. */
  function withinLimit(job: Job): Promise<Done> {
    const { limitSeconds } = POLICIES[job.kind];
    const controller = new AbortController();
    const abort = (reason: Error) => controller.abort(reason);
    const timer = setTimeout(abort, limitSeconds * 1000, new Error(`It took ${limitSeconds} s.`));
    cutShort.add(abort);
    return new Promise<Done>((resolve, reject) => {
      controller.signal.onabort = () => reject(controller.signal.reason);
      handlers[job.kind](job, controller.signal).then(resolve, reject);
    }).finally(() => {
      clearTimeout(timer);
      cutShort.delete(abort);
    });
  }

  const loops = Promise.all([keepSweeping(), ...KINDS.map(workOn)]);
  return {
    async stop() {
      stopping.abort();
      const grace = setTimeout(() => {
        for (const abort of cutShort) abort(new Error('Its worker was stopped.'));
      }, GRACE_MS);
      await loops;
      clearTimeout(grace);
    },
  };
}
