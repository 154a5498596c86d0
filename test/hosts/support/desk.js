import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import { expect, vi } from 'vitest';
import { CLI } from '../../support/cli.ts';
import { writeFiles } from '../../support/library.ts';
import { scratch } from '../../support/scratch.ts';
import { DRIVERS } from './drivers.js';
import { MockModel } from './mock-model.js';
import { processesWith } from './processes.js';
import { commandOf } from './programs.js';

/** One user's machine: a scratch home with one real host in it, a project and a mock model. */
export class Desk {
  root = scratch();
  home = join(this.root, 'my home');
  project = join(this.home, 'shop');
  library = join(this.home, 'my skills');
  model = new MockModel();

  constructor(host) {
    this.host = host;
    this.driver = DRIVERS[host];
  }

  async open() {
    if (Object.keys(networkInterfaces()).join() !== 'lo') {
      throw new Error('A host must not reach the network. Use `npm run test:hosts`.');
    }
    const { url } = await this.model.listen();
    const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;
    const places = { HOME: this.home, WONTED_HOME: this.library, TMPDIR: scratch() };
    // Claude Code prefers zsh, whose errors are worded otherwise than those in the past work.
    this.env = { PATH, SHELL: '/bin/bash', ...places, ...this.driver.env?.(url) };

    mkdirSync(this.project, { recursive: true });
    writeFiles(this.home, this.driver.files(url));
    await this.run('git', 'init', '--quiet');
    return this;
  }

  close() {
    this.model.close();
  }

  /** Runs a program in the project, and rejects with its output unless it succeeds. */
  async run(program, ...args) {
    const options = { cwd: this.project, env: this.env, timeout: 100_000 };
    const running = promisify(execFile)(program, args, options);
    running.child.stdin.end();
    try {
      return await running;
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`);
    }
  }

  async wonted(...args) {
    const { stdout } = await this.run(process.execPath, CLI, ...args, '--json');
    return JSON.parse(stdout);
  }

  /**
   * Gives the host a prompt, and waits for all that it starts to end, a background
   * learn included. Returns what the model was sent: one text for each request.
   */
  async ask(prompt, script = [], { flags = [], daysAgo } = {}) {
    const requests = this.model.follow(script);
    const clock = daysAgo ? ['faketime', '-m', '--exclude-monotonic', '-f', `-${daysAgo}d`] : [];
    const words = this.driver.prompt?.(prompt) ?? [prompt];
    await this.run(...clock, ...commandOf(this.host), ...this.driver.args, ...flags, ...words);
    const left = () => processesWith(`HOME=${this.home}`);
    await vi.waitFor(() => expect(left()).toEqual([]), { timeout: 60_000 });
    return requests.map((body) => JSON.stringify(body));
  }

  /** The files of the home, outside Wonted's own, that have this text in them. */
  filesThatHold(text) {
    return readdirSync(this.home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.parentPath.startsWith(this.library))
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((path) => readFileSync(path).includes(text))
      .map((path) => relative(this.home, path));
  }

  /** The episodes that Wonted has read from this host's own history. */
  episodes() {
    const db = new Database(join(this.library, 'wonted.db'), { readonly: true });
    const bodies = db.prepare('select body from episodes order by happened_at').pluck().all();
    db.close();
    return bodies.map((body) => JSON.parse(body)).filter(({ host }) => host === this.host);
  }
}
