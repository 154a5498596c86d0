import { setTimeout as sleep } from 'node:timers/promises';
import { type ErrorCode, WontedError } from '../text/error.ts';
import { POLICIES } from './kinds.ts';
import type { Queue, Ticket } from './queue.ts';

type AskedKind = 'gate' | 'rollout';

/** A failure that the user can put right is an answer too: to try again would not help. */
export type Answer<Result> = { result: Result } | { refusal: { code: ErrorCode; message: string } };

const POLL_MS = 200;

/** Has a worker do one job, and waits for its result. Then nothing of the job is kept. */
export async function ask<Result>(
  queue: Queue,
  request: { kind: AskedKind; input: unknown },
  signal?: AbortSignal,
): Promise<Result> {
  const ticket = await queue.add({ ...request, key: crypto.randomUUID() });
  if (!ticket) throw new Error(`There is no queue for ${request.kind} jobs.`);
  try {
    const { patienceSeconds } = POLICIES[request.kind];
    const answer = (await outputOf(queue, ticket, patienceSeconds, signal)) as Answer<Result>;
    if ('result' in answer) return answer.result;
    throw new WontedError(answer.refusal.code, answer.refusal.message);
  } finally {
    // What cannot be removed now is dropped with the other leftovers.
    await queue.remove(ticket).catch(() => {});
  }
}

/** The worker's side of `ask`. */
export async function answer<Result>(work: Promise<Result>): Promise<Answer<Result>> {
  try {
    return { result: await work };
  } catch (error) {
    if (!(error instanceof WontedError)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}

async function outputOf(queue: Queue, ticket: Ticket, patience: number, signal?: AbortSignal) {
  let waitingSince = performance.now();
  while (performance.now() - waitingSince < patience * 1000) {
    await sleep(POLL_MS);
    signal?.throwIfAborted();
    // The job outlives a restart of the database, so its caller does too.
    const status = await queue.status(ticket).catch(() => undefined);
    if (status?.state === 'done') return status.output;
    if (status?.state === 'failed') throw new Error(`A ${ticket.kind} job failed: ${status.cause}`);
    if (status?.state === 'running') waitingSince = performance.now();
  }
  const message = `No worker took up a ${ticket.kind} job within ${patience} seconds.`;
  throw new WontedError('busy', `${message} Start one with: wonted worker`);
}
