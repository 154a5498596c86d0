import { join } from 'node:path';
import { ClaudeTranscript } from './claude-transcript.ts';
import { openHome, textOf } from './library.ts';
import { scratch } from './scratch.ts';

export const PROJECT = '/home/dev/shop';

const TOPICS = [
  'show the cart total in the header',
  'why is checkout slow',
  'rename the coupon field',
  'support gift cards',
  'explain how taxes are rounded',
  'paginate the order list',
  'translate the footer',
  'cache product thumbnails',
];

/** A request that has nothing to do with any habit. */
export const topic = (n) => TOPICS[n % TOPICS.length];

/** A folder of Claude Code sessions, to which days of work can be added. */
export class History {
  folder = scratch();
  #day = 0;

  /** Adds a session for each of `days` further days. `work` gets the session and its number. */
  days(days, work, { cwd = PROJECT, sameDay = false } = {}) {
    for (let n = 0; n < days; n++) {
      if (!sameDay || n === 0) this.#day++;
      const at = new Date(Date.UTC(2026, 2, this.#day, 12, n)).toISOString();
      const session = new ClaudeTranscript({ cwd, at });
      work(session, n);
      session.reply('Done.').write(join(this.folder, `${this.#day}-${n}.jsonl`));
    }
    return this;
  }

  /** Adds days on which questions were answered, and nothing else happened. */
  chatter(days = 8, options = {}) {
    return this.days(days, (session, n) => session.user(topic(n)), options);
  }

  /** Learns into one home, and returns its skills with their text. */
  async learn() {
    this.wonted ??= await openHome();
    this.report = await this.wonted.learn({ paths: [this.folder] });
    const skills = await this.wonted.list();
    return skills.map((it) => ({ ...it, text: it.state === 'active' ? textOf(it) : '' }));
  }

  async active(kind) {
    const skills = await this.learn();
    return skills.filter((it) => it.state === 'active' && (!kind || it.kind === kind));
  }
}

export const edit = (session, path, cwd = PROJECT) =>
  session.tool('Edit', { file_path: `${cwd}/${path}` });

export const namesOf = (skills) => skills.map((skill) => skill.name).sort();
