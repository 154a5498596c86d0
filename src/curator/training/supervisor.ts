import { messageOf } from '../../text/error.ts';
import type { Trainer } from './trainer.ts';

/** The folder of an adapter. Without one, the model is untrained. */
export type Checkpoint = string | undefined;

export interface Supervisor {
  /**
   * Does the work on the weights of `from`, and saves them as `to` if it changes them.
   * If the process dies, the work is done again in a new one.
   */
  use<Result>(
    weights: { from: Checkpoint; to?: string },
    work: (trainer: Trainer) => Promise<Result>,
  ): Promise<Result>;
  close(): Promise<void>;
}

interface Options {
  start(checkpoint: Checkpoint): Promise<Trainer>;
  onRestart(cause: string): void;
  signal?: AbortSignal;
}

/** For one piece of work. A trainer that dies more often, out of memory say, always will. */
const MOST_RESTARTS = 3;

/** Keeps one trainer running, for as long as it holds the weights that are asked for. */
export function supervise({ start, onRestart, signal }: Options): Supervisor {
  let running: { trainer: Trainer; holds: Checkpoint } | undefined;

  async function close(): Promise<void> {
    signal?.removeEventListener('abort', close);
    await running?.trainer.close();
    running = undefined;
  }

  async function trainerWith(checkpoint: Checkpoint): Promise<Trainer> {
    signal?.throwIfAborted();
    if (running && running.holds === checkpoint) return running.trainer;
    await close();
    running = { trainer: await start(checkpoint), holds: checkpoint };
    signal?.throwIfAborted();
    signal?.addEventListener('abort', close);
    return running.trainer;
  }

  const use: Supervisor['use'] = async ({ from, to }, work) => {
    for (let restarts = 0; ; restarts++) {
      const trainer = await trainerWith(from);
      try {
        const result = await work(trainer);
        if (to) await trainer.save(to);
        running = { trainer, holds: to ?? from };
        return result;
      } catch (error) {
        signal?.throwIfAborted();
        if (restarts === MOST_RESTARTS || (await isAlive(trainer))) throw error;
        await close();
        onRestart(messageOf(error));
      }
    }
  };
  return { use, close };
}

/** Tells a dead trainer from any other failure. An empty batch changes nothing. */
const isAlive = (trainer: Trainer) => trainer.imitate([], 0).then(Boolean, () => false);
