import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, vi } from 'vitest';
import { CLI, newCli } from './cli.ts';
import { History, topic } from './habits.ts';
import { scratch } from './scratch.ts';

/** The built command line with a user's home of its own, and calls that play a host. */
export function newHooks(variables = {}) {
  const user = scratch();
  const cli = newCli({ HOME: user, USERPROFILE: user, ...variables });
  const home = cli.env.WONTED_HOME;
  const file = (...names) => join(home, 'hook', ...names);

  function raw(host, input, env = {}) {
    const options = { env: { ...cli.env, ...env }, input, encoding: 'utf8' };
    return spawnSync(process.execPath, [CLI, 'hook', host], options);
  }

  function send(host, event, env) {
    const { status, stdout, stderr } = raw(host, JSON.stringify(event), env);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout ? JSON.parse(stdout) : undefined;
  }

  const claudeEvent = (name, fields) => ({
    hook_event_name: name,
    session_id: 'one',
    cwd: user,
    ...fields,
  });

  /** The context that Claude Code would be given. */
  const claude = (name, fields = {}, env = {}) =>
    send('claude-code', claudeEvent(name, fields), env)?.hookSpecificOutput.additionalContext ?? '';

  async function claudeAtOnce(name, fields) {
    const child = spawn(process.execPath, [CLI, 'hook', 'claude-code'], { env: cli.env });
    child.stdin.end(JSON.stringify(claudeEvent(name, fields)));
    const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'close')]);
    return { stdout, status };
  }

  /** Waits until nothing is due and no learner is left, and gives the last learn. */
  async function learned() {
    const isBusy = () => readdirSync(file()).some((name) => name.startsWith('learn.'));
    await vi.waitUntil(() => !isBusy(), { timeout: 60_000, interval: 50 });
    return JSON.parse(readFileSync(file('last-learn.json'), 'utf8'));
  }

  const errors = () =>
    existsSync(file('errors.jsonl'))
      ? readFileSync(file('errors.jsonl'), 'utf8').trim().split('\n').map(JSON.parse)
      : [];

  const history = join(user, '.claude', 'projects', 'shop');
  return { ...cli, home, history, file, raw, send, claude, claudeAtOnce, learned, errors };
}

export const PULL_REQUEST = 'gh pr create --base develop --label qa --title';

export const openPullRequest = (session, n = 0) =>
  session
    .bash(`git switch -c dev/change-${n}`)
    .bash(`git add app/model${n}.rb && git commit -m "fix(cart): case ${'abcdefgh'[n]}"`)
    .bash(`git push -u origin dev/change-${n}`)
    .bash(`${PULL_REQUEST} "fix(cart): case ${'abcdefgh'[n]}"`);

/** A project with a routine, a pitfall, a prohibition and a wish. */
export function habitsIn(cwd) {
  const compose = (session, n) =>
    session
      .user(topic(n))
      .bash('docker-compose up -d', `sh: docker-compose: not found in /opt/bin${n}/x`, 127)
      .bash('docker compose up -d');
  return new History()
    .chatter(8, { cwd })
    .days(6, (session, n) => openPullRequest(session.user('open a PR for this'), n), { cwd })
    .days(3, compose, { cwd })
    .days(1, (session) => session.user('from now on, use pnpm'), { cwd })
    .days(1, (session) => session.user('Never force push to main!'), { cwd }).folder;
}

export const namesIn = (context) =>
  [...context.matchAll(/<skill name="(.*?)">/g)].map((it) => it[1]);
