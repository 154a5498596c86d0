/** How long a change by another process may go unseen. */
const FRESH_MS = 1000;
/** Index files are searched where they lie, so little is added to what this counts. */
const MOST_BYTES = 128 * 2 ** 20;

export interface Sized {
  bytes: number;
}

interface Slot {
  value: Promise<Sized>;
  freshUntil: number;
  bytes: number;
}

/** What was loaded for the owners who were last asked for, within a budget of memory. */
export class OwnerCache {
  /** The least recently used comes first. */
  readonly #slots = new Map<string, Slot>();
  #bytes = 0;

  /** Once the owner's value is no longer fresh, `renew` gives the next, which may be the same. */
  get<Value extends Sized>(owner: string, renew: (old?: Value) => Promise<Value>): Promise<Value> {
    const now = performance.now();
    let slot = this.#slots.get(owner);
    if (!slot || slot.freshUntil < now) {
      const old = slot?.value as Promise<Value> | undefined;
      const value = old ? old.then(renew) : renew();
      slot = { value, freshUntil: now + FRESH_MS, bytes: slot?.bytes ?? 0 };
      this.#watch(owner, slot);
    }
    this.#slots.delete(owner);
    this.#slots.set(owner, slot);
    return slot.value as Promise<Value>;
  }

  /** The owner's rows may have changed. */
  invalidate(owner: string): void {
    const slot = this.#slots.get(owner);
    if (slot) slot.freshUntil = Number.NEGATIVE_INFINITY;
  }

  dropAllBut(kept: string): void {
    for (const owner of this.#slots.keys()) if (owner !== kept) this.#drop(owner);
  }

  #watch(owner: string, slot: Slot): void {
    const isCurrent = () => this.#slots.get(owner) === slot;
    slot.value.then(
      ({ bytes }) => isCurrent() && this.#weigh(slot, bytes),
      () => isCurrent() && this.#drop(owner),
    );
  }

  #weigh(slot: Slot, bytes: number): void {
    this.#bytes += bytes - slot.bytes;
    slot.bytes = bytes;
    for (const [owner, other] of this.#slots) {
      if (this.#bytes <= MOST_BYTES) return;
      if (other !== slot && other.bytes > 0) this.#drop(owner);
    }
  }

  #drop(owner: string): void {
    this.#bytes -= this.#slots.get(owner)?.bytes ?? 0;
    this.#slots.delete(owner);
  }
}
