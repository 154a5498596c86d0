import { posix } from 'node:path';
import type { SkillFile } from '../../skill/skill.ts';
import { LIMITS, tooLarge } from '../../text/limits.ts';
import { groupBy } from '../../text/tally.ts';

export const TOO_LARGE = tooLarge(LIMITS.archive);
const MAX_PATH_LENGTH = 1000;

/**
 * What an archive holds, gathered in memory. It throws at the first entry that is not safe.
 * No link is ever made: one that stays inside stands for a copy of what it points to.
 */
export class Contents {
  readonly #files = new Map<string, SkillFile>();
  readonly #links = new Map<string, string>();
  #entries = 0;
  #bytes = 0;

  /** Call it for every entry, before its content is read. */
  admit(name: string, size: number): string {
    this.#bytes += size;
    if (this.#bytes > LIMITS.archive) throw new Error(TOO_LARGE);
    if (++this.#entries > LIMITS.archiveEntries) {
      throw new Error(`it has more than ${LIMITS.archiveEntries} entries`);
    }
    if (name.length > MAX_PATH_LENGTH) throw new Error('it has a path that is too long');
    const path = withSlashes(name);
    if (isAbsolute(path) || path.split('/').includes('..')) {
      throw new Error(`the path ${name} leads out of it`);
    }
    return posix.normalize(path);
  }

  addFile(path: string, content: Uint8Array, mode: number): void {
    this.#files.set(path, { path, content, ...(mode & 0o100 ? { executable: true } : {}) });
  }

  /** The target is relative to the folder `from`. */
  addLink(path: string, target: string, from = posix.dirname(path)): void {
    const reached = posix.join(from, withSlashes(target)).replace(/\/$/, '');
    if (isAbsolute(withSlashes(target)) || reached.split('/')[0] === '..') {
      throw new Error(`the link ${path} points outside of it`);
    }
    this.#links.set(path, reached);
  }

  files(): SkillFile[] {
    const linksTo = groupBy(this.#links, ([, target]) => target);
    const copies: SkillFile[] = [];
    for (const file of this.#files.values()) {
      for (let target = file.path; target !== '.'; target = posix.dirname(target)) {
        for (const [link] of linksTo.get(target) ?? []) {
          const path = this.admit(link + file.path.slice(target.length), file.content.length);
          copies.push({ ...file, path });
        }
      }
    }
    return [...this.#files.values(), ...copies];
  }
}

const withSlashes = (path: string) => path.replaceAll('\\', '/');
const isAbsolute = (path: string) => /^(?:\/|[a-z]:)/i.test(path);
