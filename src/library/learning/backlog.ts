import { constants, deflateSync, inflateSync } from 'node:zlib';
import type { Episode } from '../../episode/episode.ts';

/** Requests and calls. Most histories are smaller, and never pay for packing. */
const PART_SIZE = 10_000;

/**
 * Episodes that wait to be stored. None may reach the disk before its project is known not to be
 * excluded, so they wait in memory, where all but the latest are compressed.
 */
export class Backlog {
  readonly #packed: Buffer[] = [];
  #latest: Episode[] = [];
  #size = 0;

  add(episode: Episode): void {
    if (this.#size >= PART_SIZE) this.#pack();
    this.#latest.push(episode);
    this.#size += 1 + episode.calls.length;
  }

  /** The episodes in order, a bounded part at a time. */
  *parts(): Generator<Episode[]> {
    for (const part of this.#packed) yield JSON.parse(inflateSync(part).toString());
    yield this.#latest;
  }

  #pack(): void {
    this.#packed.push(deflateSync(JSON.stringify(this.#latest), { level: constants.Z_BEST_SPEED }));
    this.#latest = [];
    this.#size = 0;
  }
}
