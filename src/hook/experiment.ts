import type { IndexEntry } from '../recall/entry.ts';
import { hash } from '../recall/indexing/table.ts';
import { listSetting } from './settings.ts';
import { spool } from './spool.ts';
import type { Selection } from './wording.ts';

/**
 * Withholds the skills that the user has named, each in half of the sessions. The lot is drawn
 * from the session's id, so it needs no memory, and holds for subagents and after a compaction.
 */
export class Experiment {
  readonly #home: string;
  readonly #session: string;
  readonly #now: Date;
  #names: string[] | undefined;

  constructor(home: string, session: string, now: Date) {
    this.#home = home;
    this.#session = session;
    this.#now = now;
  }

  withholds(entry: IndexEntry): boolean {
    // The lowest bit of this hash is only the parity of its text.
    return this.#isOnTrial(entry) && hash(`${this.#session} ${entry.id}`) >= 2 ** 31;
  }

  /** It records the lot either way. What the user asks for as "the usual" they always get. */
  withholdsSelected(entry: IndexEntry, { occasion, why }: Selection): boolean {
    if (why || occasion === 'time' || !this.#isOnTrial(entry)) return false;
    const isWithheld = this.withholds(entry);
    const at = this.#now.toISOString();
    spool(this.#home, { kind: 'trial', session: this.#session, at, skill: entry.id, isWithheld });
    return isWithheld;
  }

  /** Prohibitions, other wishes and pitfalls are there to prevent harm, and are never withheld. */
  #isOnTrial({ skill }: IndexEntry): boolean {
    if (skill.kind !== 'routine' && skill.kind !== 'guide') return false;
    this.#names ??= listSetting(this.#home, 'experiment');
    return this.#names.includes(skill.name);
  }
}
