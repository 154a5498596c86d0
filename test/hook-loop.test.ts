import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test, vi } from 'vitest';
import { spool } from '../src/hook/spool.ts';
import { ClaudeTranscript } from './support/claude-transcript.ts';
import { CLI, lacks } from './support/cli.ts';
import { edit, History, PROJECT, topic } from './support/habits.ts';
import { habitsIn, newHooks, openPullRequest, PULL_REQUEST } from './support/hooks.ts';
import { holdsText, writeFiles } from './support/library.ts';
import { scratch } from './support/scratch.ts';

const ROUTINE = 'open-pull-request';

/** Plays Claude Code: each prompt goes to the hook and into the transcript. */
function newHost(cwd = PROJECT) {
  const hooks = newHooks();
  mkdirSync(hooks.history, { recursive: true });

  function start(session = 'one', at = new Date(Date.now() - 60_000).toISOString()) {
    const transcript = new ClaudeTranscript({ cwd, session, at });
    const save = () => transcript.write(join(hooks.history, `${session}.jsonl`));
    function say(prompt) {
      const { timestamp } = transcript.user(prompt).records.at(-1);
      const fields = { session_id: session, cwd, prompt };
      hooks.claude('UserPromptSubmit', fields, { WONTED_NOW: timestamp });
      return transcript;
    }
    function learn() {
      save();
      return hooks.json('learn');
    }
    return { transcript, save, say, learn };
  }

  function episodes(session = 'one') {
    const db = new Database(join(hooks.home, 'wonted.db'), { readonly: true });
    const query = db.prepare('select body from episodes where session = ? order by position');
    const bodies = query.pluck().all(session);
    db.close();
    return bodies.map((body) => JSON.parse(body));
  }
  return { ...hooks, start, episodes, show: () => hooks.json('show', ROUTINE) };
}

function taughtHost() {
  const host = newHost();
  host.json('learn', habitsIn(PROJECT));
  return host;
}

describe('an offer', () => {
  test.each([
    ['thanks', { accepted: 1, corrected: 0, rejected: 0 }],
    ['很好', { accepted: 1, corrected: 0, rejected: 0 }],
    ['no, use main as the base instead', { accepted: 0, corrected: 1, rejected: 0 }],
    ['不对，label 应该是 bug', { accepted: 0, corrected: 1, rejected: 0 }],
    ['you forgot the footer translation', { accepted: 0, corrected: 0, rejected: 0 }],
    ['undo that', { accepted: 0, corrected: 0, rejected: 1 }],
  ])('that is followed takes its outcome from "%s"', (next, outcomes) => {
    const host = taughtHost();
    const { say, learn } = host.start();
    openPullRequest(say('open a PR for this')).reply('Done.');
    learn();
    expect(host.show().usage).toMatchObject({ offered: 1, followed: 1, accepted: 0 });

    say(next).reply('Right.');
    learn();
    expect(host.show().usage).toEqual({ offered: 1, loaded: 0, followed: 1, ...outcomes });
  });

  test('that is ignored earns no praise', () => {
    const host = taughtHost();
    const { say, learn } = host.start();
    say('open a PR for this').reply('There is nothing to merge.');
    say('thanks').reply('Welcome.');
    learn();
    expect(host.show().usage).toMatchObject({ offered: 1, followed: 0, accepted: 0 });
    expect(host.run('show', ROUTINE).stdout).toMatch(/Record +offered 1 time\n/);
  });

  test('guides the rest of its session, which is no evidence for the skill', () => {
    const host = taughtHost();
    const { say, learn } = host.start();
    say('why is checkout slow').reply('An index is missing.');
    openPullRequest(say('open a PR for this'), 6).reply('Done.');
    learn();
    openPullRequest(say('open a PR for this'), 7).reply('Done.');
    learn();

    expect(host.episodes().map(({ guidedBy }) => guidedBy)).toEqual([[], [ROUTINE], [ROUTINE]]);
    expect(host.show()).toMatchObject({ evidence: { episodes: 6 }, usage: { followed: 2 } });
  });

  test('waits for its episode, and counts once though its message is read twice', () => {
    const host = taughtHost();
    const { say, learn } = host.start();
    openPullRequest(say('open a PR for this'));
    const copy = scratch();
    cpSync(host.file('spool'), copy, { recursive: true });
    host.json('learn');
    expect(host.show().usage.offered).toBe(0);

    learn();
    expect(host.show().usage.offered).toBe(1);
    cpSync(copy, host.file('spool'), { recursive: true });
    learn();
    expect(host.show().usage.offered).toBe(1);
  });
});

test('a routine in a briefing stays fresh, and gains no support', () => {
  const host = newHost();
  const work = (session, n) => edit(session, `app/m${n}.rb`).bash('bundle exec rspec --fail-fast');
  const history = new History().chatter().days(6, (it, n) => work(it.user(topic(n)), n));
  const [{ skill }] = host.json('learn', history.folder).changes;
  const { say, learn, transcript } = host.start();
  const now = { WONTED_NOW: new Date(transcript.time).toISOString() };
  expect(host.claude('SessionStart', { cwd: PROJECT }, now)).toContain(skill.name);

  say('what is a coupon').reply('A discount.');
  work(say('round the totals'), 7);
  learn();
  expect(host.json('show', skill.name)).toMatchObject({
    evidence: { episodes: 6 },
    usage: { offered: 0, followed: 1 },
  });
});

describe.skipIf(lacks('git', '--version'))('a file that the agent wrote', () => {
  const WRITTEN = "const title = 'Dear valued customer';\nconst size = 12;\n";
  const REWRITTEN = "const title = 'Hi';\nconst size = 12;\n";
  const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`;

  /** The agent adds to `mail.js`, the turn ends, `meanwhile` happens, and the user goes on. */
  function after(meanwhile, later = () => {}) {
    const cwd = writeFiles(scratch(), { 'mail.js': 'const old = 1;\n' });
    const author = ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.com'];
    const git = (...args) => execFileSync('git', [...author, ...args], { cwd, stdio: 'ignore' });
    git('init');
    git('add', '.');
    git('commit', '-m', 'Start');
    const write = (text, old = 'const old = 1;\n') => writeFiles(cwd, { 'mail.js': old + text });

    const host = newHost(cwd);
    const { say, learn, transcript } = host.start();
    edit(say('write the greeting'), 'mail.js', cwd).reply('Done.');
    write(WRITTEN);
    spool(host.home, { kind: 'turn-end', session: 'one', at: new Date().toISOString() });
    learn();

    meanwhile({ write, git, host, cwd });
    transcript.time = Date.now();
    say('now the footer').reply('Done.');
    later({ write });
    learn();
    say('and the header').reply('Done.');
    learn();
    return { ...host.episodes()[0], home: host.home };
  }

  test('and the user rewrote is a correction, with its diff and without secrets', () => {
    const episode = after(
      ({ write }) => write(`${REWRITTEN}const key = '${TOKEN}';\n`),
      ({ write }) => write("const title = 'Agent again';\n"),
    );
    expect(episode.outcome).toBe('corrected');
    expect(episode.rewrites).toEqual([
      {
        path: 'mail.js',
        before: "const title = 'Dear valued customer';",
        after: expect.stringMatching(/^const title = 'Hi';\nconst key/),
      },
    ]);
    expect(holdsText(episode.home, TOKEN)).toBe(false);
  });

  function anotherSession({ write, host, cwd }) {
    const { transcript, save } = host.start('two');
    edit(transcript.user('shorten the greeting'), 'mail.js', cwd);
    save();
    write(REWRITTEN);
  }

  test.each([
    ['a formatter', ({ write }) => write('const size=12\nconst title =\n  "Dear valued customer"')],
    ['an addition', ({ write }) => write(`${WRITTEN}const more = 2;\n`)],
    ["a change to the user's own lines", ({ write }) => write(WRITTEN, 'const older = 0;\n')],
    ['a reset', ({ git }) => git('reset', '--hard')],
    ['another session', anotherSession],
    ["the agent's next turn", () => {}, ({ write }) => write(REWRITTEN)],
  ])('is not corrected by %s', (_, meanwhile, later = undefined) => {
    expect(after(meanwhile, later).outcome).toBe('silent');
  });
});

describe('the learner', () => {
  test('also learns a turn that ends while it is at work', async () => {
    const host = newHost();
    const { say, save } = host.start();
    say('why is checkout slow').reply('An index is missing.');
    save();
    host.json('list');
    const db = new Database(join(host.home, 'wonted.db')).exec('begin immediate');
    host.claude('Stop');
    await vi.waitUntil(() => !existsSync(host.file('learn.due')), { timeout: 30_000 });

    host.claude('Stop');
    db.close();
    const freed = new Date().toISOString();
    expect((await host.learned()).at > freed).toBe(true);
    expect(host.episodes()).toHaveLength(1);
  });

  test('loses none of 50 hooks at once during a learn, and leaves no process', async () => {
    const host = taughtHost();
    const at = new Date().toISOString();
    const sessions = Array.from({ length: 50 }, (_, n) => `s${n}`);
    for (const session of sessions) {
      const { transcript, save } = host.start(session, at);
      openPullRequest(transcript.user('open a PR for this'));
      save();
    }

    let isBusy = true;
    const learning = (async () => {
      const statuses = [];
      while (isBusy) {
        const child = spawn(process.execPath, [CLI, 'learn'], { env: host.env, stdio: 'ignore' });
        statuses.push((await once(child, 'close'))[0]);
      }
      return new Set(statuses);
    })();
    const turns = sessions.map(async (session_id) => {
      const fields = { session_id, cwd: PROJECT, prompt: 'open a PR for this' };
      const { stdout } = await host.claudeAtOnce('UserPromptSubmit', fields);
      await host.claudeAtOnce('Stop', fields);
      return stdout;
    });
    const answers = await Promise.all(turns);
    isBusy = false;

    expect(await learning).toEqual(new Set([0]));
    expect(await host.learned()).toMatchObject({ ok: true });
    expect(answers.filter((answer) => answer.includes(PULL_REQUEST))).toHaveLength(50);
    expect(host.show().usage).toMatchObject({ offered: 50, followed: 50 });
    expect([readdirSync(host.file('spool')), host.errors()]).toEqual([[], []]);
    if (process.platform !== 'linux') return;
    await vi.waitUntil(() => processesIn(host.home).length === 0, { timeout: 10_000 });
  });
});

/** The learner works in the home, and so does the learn that it starts. */
function processesIn(folder) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return readlinkSync(`/proc/${pid}/cwd`) === folder;
    } catch {
      return false;
    }
  });
}
