import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect } from 'vitest';
import { CLI, EXAMPLES, newCli } from '../support/cli.ts';
import { skillFile, writeFiles } from '../support/library.ts';
import { ALL_HOSTS, snapshot } from '../support/machine.ts';
import { scratch } from '../support/scratch.ts';

export const NOW = '2026-03-14T09:00:00Z';
export const HISTORY = [join(EXAMPLES, 'claude-code'), join(EXAMPLES, 'codex')];
export const NOTE = 'Ask the gardener first.';

const CONFIGS = {
  '.claude/settings.json': '\uFEFF{\r\n\t"hooks": {},\r\n\t"model": "small"\r\n}',
  '.codex/config.toml': '# mine\nmodel = "small"\n',
  '.hermes/config.yaml': 'persona: plain # mine\n',
};

/** A skill of several files, each of which tells its edition. */
export const skillFiles = (name, description, edition = 1) => ({
  [`${name}/SKILL.md`]: skillFile(name, description, `Follow edition ${edition} of the guide.`),
  [`${name}/references/guide.md`]: `The guide, edition ${edition}.\n`,
  [`${name}/references/only-in-${edition}.md`]: 'An appendix.\n',
});

/** A user with seven hosts and one skill that has a note. All of it lies in one folder. */
export function newWorld(variables = {}) {
  const root = scratch();
  const [user, home, tmp, source] = ['user', 'home', 'tmp', 'source'].map((it) => join(root, it));
  for (const host of ALL_HOSTS) mkdirSync(join(user, host), { recursive: true });
  mkdirSync(tmp);
  writeFiles(user, CONFIGS);
  const places = { HOME: user, USERPROFILE: user, WONTED_HOME: home, TMPDIR: tmp };
  const cli = newCli({ ...places, WONTED_NOW: NOW, ...variables }, root);
  const pristine = snapshot(user);
  cli.json('add', writeFiles(source, skillFiles('prune-roses', 'Prunes the roses in spring.')));
  cli.json('note', 'prune-roses', NOTE, '--everywhere');

  let sessions = 0;
  const prompt = () =>
    JSON.stringify({
      hook_event_name: 'UserPromptSubmit',
      session_id: `session-${++sessions}`,
      cwd: user,
      prompt: 'prune the roses, it is spring',
    });
  const hook = (input = prompt()) =>
    spawnSync(process.execPath, [CLI, 'hook', 'claude-code'], {
      env: cli.env,
      input,
      encoding: 'utf8',
    });

  const at = (path) => join(home, path);
  const state = () => stateOf(home, user);
  const litter = () => [...draftsIn(home), ...draftsIn(user), ...readdirSync(tmp)];
  return { ...cli, root, user, home, source, pristine, at, prompt, hook, state, litter };
}

export function expectOffer({ status, stdout, stderr }) {
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toContain('prune-roses');
}

/** The command failed with one line, which says this. */
export function expectRefusal({ status, stderr }, words) {
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toMatch(words);
  expect(status).toBe(1);
}

/** Returns the way back to how the folder is now. Only `cp` keeps times to the nanosecond. */
export function keep(folder) {
  const copy = join(scratch(), 'copy');
  execFileSync('cp', ['-a', folder, copy]);
  return () => {
    rmSync(folder, { recursive: true });
    execFileSync('cp', ['-a', copy, folder]);
  };
}

const QUERIES = {
  episodes: 'select id, body from episodes order by 1',
  skills: 'select name, state, origin, version, last_version, idle_days from skills order by 1',
  versions: 'select skill, number, digest, reason from versions order by 1, 2',
  notes: 'select skill, text from notes order by 1, 2',
  unfinished: 'select project from unmined',
};

/** What must not depend on how a run got there. */
function stateOf(home, user) {
  const db = new Database(join(home, 'wonted.db'));
  const rows = Object.entries(QUERIES).map(([name, query]) => [name, db.prepare(query).all()]);
  const integrity = db.pragma('integrity_check', { simple: true });
  db.close();
  const [copies, hosts] = [snapshot(join(home, 'skills')), snapshot(user)];
  return { ...Object.fromEntries(rows), integrity, copies, hosts };
}

function draftsIn(folder) {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  return paths.filter((path) => path.endsWith('.tmp'));
}
