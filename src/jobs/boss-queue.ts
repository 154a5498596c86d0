import { deserialize, serialize } from 'node:v8';
import pg from 'pg';
import PgBoss from 'pg-boss';
import { messageOf, WontedError } from '../text/error.ts';
import { isAwaited, KINDS, LEASE_SECONDS, POLICIES } from './kinds.ts';
import type { Queue, Status } from './queue.ts';

/** How long a job stays that nobody has come back for. */
const LEFTOVER_SECONDS = 600;
/** Other jobs hold only a key, and may wait through a long outage. */
const WAITING_SECONDS = 14 * 24 * 3600;

const CONNECTION = { connectionTimeoutMillis: 10_000, keepAlive: true };
const SETTINGS = {
  ...CONNECTION,
  max: 3,
  schedule: false,
  maintenanceIntervalSeconds: 2,
  archiveCompletedAfterSeconds: LEFTOVER_SECONDS,
  deleteAfterSeconds: 1,
};

// Expiry counts from `started_on`. pg-boss 10 has no call that moves it.
const RENEW = `
  update pgboss.job set started_on = now(),
    keep_until = greatest(keep_until, now() + interval '${LEFTOVER_SECONDS} seconds')
  where name = $1 and id = $2 and state = 'active'`;

/** A `jsonb` column takes neither bytes nor a NUL. */
interface Packed {
  key?: string;
  packed: string;
}
const pack = (value: unknown) => serialize(value).toString('base64');
const unpack = ({ packed }: Packed): unknown => deserialize(Buffer.from(packed, 'base64'));

/**
 * The queue of all processes on one database. It leaves out pg-boss's `work`, which rests after
 * each job, and ends the process if a job finishes while the database is away.
 */
export async function bossQueue(url: string, onError: (error: unknown) => void): Promise<Queue> {
  const boss = await startBoss(url, onError).catch(unreachable);
  return {
    async add({ kind, key, input, delaySeconds = 0 }) {
      const policy = POLICIES[kind];
      const options = {
        singletonKey: key,
        startAfter: delaySeconds,
        expireInSeconds: LEASE_SECONDS,
        retryLimit: policy.retries,
        retryDelay: policy.retrySeconds,
        retryBackoff: true,
        retentionSeconds: isAwaited(kind) ? LEFTOVER_SECONDS : WAITING_SECONDS,
      };
      const id = await boss.send(kind, { key, packed: pack(input) }, options).catch(unreachable);
      return id === null ? undefined : { kind, id };
    },
    async take(kind) {
      const [job] = await boss.fetch<Required<Packed>>(kind, { priority: false });
      return job && { kind, id: job.id, key: job.data.key, input: unpack(job.data) };
    },
    async renew({ kind, id }) {
      await boss.getDb().executeSql(RENEW, [kind, id]);
    },
    async complete({ kind, id }, output) {
      await boss.complete(kind, id, { packed: pack(output) });
    },
    async fail({ kind, id }, cause) {
      await boss.fail(kind, id, { value: { message: cause.replaceAll('\0', '') } });
    },
    async remove({ kind, id }) {
      await boss.deleteJob(kind, id);
    },
    async status({ kind, id }) {
      const job = await boss.getJobById(kind, id);
      return job ? statusOf(job) : undefined;
    },
    close: () => boss.stop({ graceful: false }),
  };
}

async function startBoss(url: string, onError: (error: unknown) => void): Promise<PgBoss> {
  const boss = new PgBoss({ ...SETTINGS, connectionString: url });
  boss.on('error', onError);
  // Processes that create one queue at the same time deadlock, so they take turns.
  const turn = new pg.Client({ ...CONNECTION, connectionString: url }).on('error', onError);
  try {
    await turn.connect();
    await turn.query("select pg_advisory_lock(hashtextextended('wonted queues', 0))");
    await boss.start();
    for (const name of KINDS) await boss.createQueue(name, { name, policy: 'short' });
    return boss;
  } catch (error) {
    await boss.stop({ graceful: false });
    throw error;
  } finally {
    await turn.end();
  }
}

function unreachable(cause: unknown): never {
  throw new WontedError('no-database', `Cannot reach the job queue: ${messageOf(cause)}.`, {
    cause,
  });
}

function statusOf({ state, output }: PgBoss.JobWithMetadata<unknown>): Status {
  if (state === 'created' || state === 'retry') return { state: 'waiting' };
  if (state === 'active') return { state: 'running' };
  if (state === 'completed') return { state: 'done', output: unpack(output as Packed) };
  const failure = output as { value?: { message?: string } } | null;
  return { state: 'failed', cause: failure?.value?.message ?? state };
}
