import { appendFileSync, rmSync, statSync } from 'node:fs';
import type { Place } from '../hosts/hook-format.ts';
import { parseOrUndefined } from '../hosts/json.ts';
import { PRIVATE, pathsIn, readOwn, withFolder } from '../store/own-files.ts';
import { replaceFile } from '../store/replace-file.ts';
import { ifWritable } from '../text/error.ts';
import { DAY_MS } from '../text/local-time.ts';
import { hookPath } from './files.ts';
import type { Advice } from './wording.ts';

const KEPT_MS = 14 * DAY_MS;

/** A host's id may be any text. */
export function sessionPath(home: string, session: string, extension: string): string {
  const name = session.replace(/[^\w-]/g, '_').slice(-120);
  return hookPath(home, 'sessions', `${name}.${extension}`);
}

/** What one context of a model has been given, and what waits for it. */
export class Session {
  readonly #given: string;
  readonly #held: string;

  constructor(home: string, { session, agent }: Place) {
    const context = agent ? `${session}-${agent}` : session;
    this.#given = sessionPath(home, context, 'given');
    this.#held = sessionPath(home, context, 'held');
  }

  /** The ids of skills. */
  given(): Set<string> {
    return new Set(readOwn(this.#given).split('\n'));
  }

  give(skills: string[]): void {
    ifWritable(() => appendFileSync(withFolder(this.#given), `${skills.join('\n')}\n`, PRIVATE));
  }

  hold(advice: Advice[]): void {
    if (advice.length > 0) {
      ifWritable(() => replaceFile(withFolder(this.#held), JSON.stringify(advice)));
    }
  }

  takeHeld(): Advice[] {
    const text = readOwn(this.#held);
    if (!text) return [];
    ifWritable(() => rmSync(this.#held, { force: true }));
    const held = parseOrUndefined(text);
    return Array.isArray(held) ? held : [];
  }

  forget(): void {
    ifWritable(() => rmSync(this.#given, { force: true }));
  }
}

/** No host says for sure that a session is over, so its files go when they have lain unused. */
export function removeOldSessions(home: string): void {
  for (const path of pathsIn(hookPath(home, 'sessions'))) {
    const changed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Math.abs(Date.now() - changed) > KEPT_MS) rmSync(path, { force: true });
  }
}
