import type { Jobs, WorkerOptions } from '../library/api/jobs.ts';
import { userWorkspace, type Workspace } from '../library/workspace.ts';
import type { Queue } from './queue.ts';
import type { Worker } from './worker.ts';

interface OpenJobs {
  jobs: Jobs;
  queue(): Promise<Queue>;
  close(): Promise<void>;
}

/** Every command makes this, and few use it, so it loads and connects only on first use. */
export function openJobs(local: Workspace, databaseUrl?: string): OpenJobs {
  let opened: Promise<Queue> | undefined;
  let worker: Promise<Worker> | undefined;
  let listener: WorkerOptions = {};

  function queue(): Promise<Queue> {
    opened ??= openQueue(databaseUrl, (error) => listener.onError?.(error)).catch((error) => {
      opened = undefined;
      throw error;
    });
    return opened;
  }

  async function stop(): Promise<void> {
    const started = await worker?.catch(() => undefined);
    await started?.stop();
    worker = undefined;
  }

  const jobs: Jobs = {
    areShared: Boolean(databaseUrl),
    async learn(userId) {
      const { owner } = userWorkspace(local, userId).store;
      const { learnRequest } = await import('./learning.ts');
      await (await queue()).add(learnRequest(owner));
    },
    async start(options = {}) {
      listener = options;
      // Set before the queue is there, so that a `stop` meanwhile finds it.
      worker ??= workerOn(local, queue, options).catch((error) => {
        worker = undefined;
        throw error;
      });
      await worker;
    },
    stop,
  };

  async function close(): Promise<void> {
    await stop();
    const connected = await opened?.catch(() => undefined);
    await connected?.close();
  }
  return { jobs, queue, close };
}

async function openQueue(url: string | undefined, onError: (error: unknown) => void) {
  if (!url) return (await import('./memory-queue.ts')).memoryQueue();
  return (await import('./boss-queue.ts')).bossQueue(url, onError);
}

async function workerOn(local: Workspace, connect: OpenJobs['queue'], options: WorkerOptions) {
  const queue = await connect();
  const { startWorker } = await import('./worker.ts');
  const { learningHandlers } = await import('./learning.ts');
  const { gateHandler } = await import('./gating.ts');
  const rollouts = () => import('./rollouts.ts');
  return startWorker(
    queue,
    {
      ...learningHandlers(local, queue),
      gate: gateHandler(local),
      rollout: async ({ input }, signal) => (await rollouts()).workRollout(local, input, signal),
    },
    options,
  );
}
