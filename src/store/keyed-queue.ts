/** Runs work in the order that it came: one at a time for each key, and only so many in all. */
export class KeyedQueue {
  readonly #lastOf = new Map<string, Promise<unknown>>();
  readonly #waiting = new Set<() => void>();
  #free: number;

  constructor(atOnce: number) {
    this.#free = atOnce;
  }

  async take<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const start = () => this.#whenFree(work);
    const turn = (this.#lastOf.get(key) ?? Promise.resolve()).then(start, start);
    this.#lastOf.set(key, turn);
    try {
      return await turn;
    } finally {
      if (this.#lastOf.get(key) === turn) this.#lastOf.delete(key);
    }
  }

  async #whenFree<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.add(resolve));
    try {
      return await work();
    } finally {
      this.#passOn();
    }
  }

  #passOn(): void {
    const [next] = this.#waiting;
    if (next) {
      this.#waiting.delete(next);
      next();
    } else this.#free++;
  }
}
