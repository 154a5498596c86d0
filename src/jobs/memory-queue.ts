import { randomUUID } from 'node:crypto';
import { isAwaited, POLICIES } from './kinds.ts';
import type { Job, Queue, Status, Ticket } from './queue.ts';

interface Entry {
  job: Job;
  status: Status;
  dueAt: number;
  failures: number;
}

const nameOf = ({ kind, key }: Pick<Job, 'kind' | 'key'>) => `${kind} ${key}`;
const inSeconds = (seconds: number) => performance.now() + seconds * 1000;

/** The queue of one process. What is lost with it, the next start's sweep finds again. */
export function memoryQueue(): Queue {
  const entries = new Map<string, Entry>();
  const waitingNames = new Set<string>();

  function setStatus({ id }: Ticket, status: Status): void {
    const entry = entries.get(id);
    if (entry) entry.status = status;
  }

  return {
    async add({ kind, key, input, delaySeconds = 0 }) {
      const job = { kind, id: randomUUID(), key, input };
      if (waitingNames.has(nameOf(job))) return undefined;
      waitingNames.add(nameOf(job));
      const dueAt = inSeconds(delaySeconds);
      entries.set(job.id, { job, status: { state: 'waiting' }, dueAt, failures: 0 });
      return job;
    },
    async take(kind) {
      const now = performance.now();
      for (const { job, status, dueAt, failures } of entries.values()) {
        if (job.kind !== kind || status.state !== 'waiting' || dueAt > now) continue;
        if (failures === 0) waitingNames.delete(nameOf(job));
        setStatus(job, { state: 'running' });
        return job;
      }
      return undefined;
    },
    // The taker cannot die before the queue does.
    async renew() {},
    complete: async (ticket, output) => setStatus(ticket, { state: 'done', output }),
    async fail({ kind, id }, cause) {
      const entry = entries.get(id);
      const policy = POLICIES[kind];
      if (!entry) return;
      if (entry.failures < policy.retries) {
        entry.dueAt = inSeconds(policy.retrySeconds * 2 ** entry.failures);
        entry.failures++;
        entry.status = { state: 'waiting' };
      } else if (isAwaited(kind)) {
        entry.status = { state: 'failed', cause };
      } else {
        entries.delete(id);
      }
    },
    async remove({ id }) {
      const entry = entries.get(id);
      if (entry?.status.state === 'waiting') waitingNames.delete(nameOf(entry.job));
      entries.delete(id);
    },
    status: async ({ id }) => entries.get(id)?.status,
    close: async () => entries.clear(),
  };
}
