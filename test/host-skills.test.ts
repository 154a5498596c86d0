import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { spool } from '../src/hook/spool.ts';
import { ClaudeTranscript } from './support/claude-transcript.ts';
import { skillTree } from './support/cli.ts';
import { History } from './support/habits.ts';
import { openPullRequest } from './support/hooks.ts';
import { refund, skillFile, writeFiles, writeReleases } from './support/library.ts';
import { ALL_HOSTS, newMachine } from './support/machine.ts';
import { scratch } from './support/scratch.ts';

function withTidy(folders = ['.claude'], files = {}) {
  const machine = newMachine(folders, files);
  const tree = skillTree({ tidy: 'Tidies a desk.' });
  machine.json('add', tree);
  return { ...machine, tree, copy: machine.at('.claude/skills/tidy/SKILL.md') };
}

describe('publishing', () => {
  test('copies follow the library, and leave with uninstall', () => {
    const { json, tree, copy, at, snapshot } = withTidy();
    const before = snapshot();
    expect(json('install').skills.published).toEqual([at('.claude/skills/tidy')]);
    json('install', '--yes');
    appendFileSync(join(tree, 'tidy/SKILL.md'), 'Dust the shelf.\n');
    json('add', tree);
    expect(readFileSync(copy, 'utf8')).toContain('Dust the shelf.');
    json('learn');
    expect(json('list').map(({ name }) => name)).toEqual(['tidy']);

    json('review', '--dismiss', 'tidy');
    expect(existsSync(copy)).toBe(false);
    json('review', '--approve', 'tidy');
    expect(existsSync(copy)).toBe(true);
    json('uninstall', '--yes');
    expect(snapshot()).toEqual(before);
  });

  test.each([
    [['.codex', '.gemini', '.pi/agent'], ['.agents']],
    [['.claude', '.config/opencode'], ['.claude']],
    [
      ['.claude', '.codex', '.config/opencode'],
      ['.claude', '.codex'],
    ],
    [ALL_HOSTS, ['.claude', '.codex', '.hermes', '.gemini', '.pi/agent']],
  ])('with %j the copies go to %j', (hosts, folders) => {
    const { json, at } = withTidy(hosts);
    const expected = folders.map((folder) => at(`${folder}/skills/tidy`));
    expect(json('install', '--yes').skills.published).toEqual(expected);
  });

  test('the catalog budget holds, and the skill that the user accepts gets in', () => {
    const { json, at } = newMachine(['.claude']);
    const names = [...'abcdefghijkl'].map((letter) => `job-${letter}`);
    json('add', skillTree(Object.fromEntries(names.map((name) => [name, 'word '.repeat(200)]))));
    json('install', '--yes');
    expect(readdirSync(at('.claude/skills'))).toEqual(names.slice(0, 7));
    json('feedback', 'job-l', 'accept');
    expect(readdirSync(at('.claude/skills'))).toEqual([...names.slice(0, 6), 'job-l']);
  });

  test('a skill that the agent has used gets into the catalog before those it has not', () => {
    const { json, at, env } = newMachine(['.claude/projects/shop']);
    const names = [...'abcdefghijkl'].map((letter) => `job-${letter}`);
    json('add', skillTree(Object.fromEntries(names.map((name) => [name, 'word '.repeat(200)]))));
    json('install', '--yes');
    const session = new ClaudeTranscript({ session: 'one' }).user('do the job');
    session.tool('Skill', { skill: 'job-k' }).write(at('.claude/projects/shop/one.jsonl'));
    spool(env.WONTED_HOME, { kind: 'turn-end', session: 'one', at: '2026-03-02T10:00:00Z' });
    json('learn');
    expect(readdirSync(at('.claude/skills'))).toEqual([...names.slice(0, 6), 'job-k']);
  });

  test('a learned skill goes without its procedure and evidence, and a project skill stays', () => {
    const { json, at, read } = newMachine(['.claude']);
    const log = [1, 2, 3, 4, 5, 6].map((order) => JSON.stringify(refund(1000 + order))).join('\n');
    const history = writeReleases(
      writeFiles(scratch(), { 'log.jsonl': log }),
      '/work/shop',
      [2, 3, 4, 5, 6],
    );
    json('learn', history);
    json('install', '--yes');
    const active = json('list').filter(({ state }) => state === 'active');
    const global = active.find(({ project }) => !project);
    expect(active).toHaveLength(2);
    expect(readdirSync(at('.claude/skills'), { recursive: true })).toEqual([
      global.name,
      join(global.name, 'SKILL.md'),
    ]);
    const lines = json('show', global.name).text.split('\n');
    expect(read(`.claude/skills/${global.name}/SKILL.md`)).toBe(lines.toSpliced(-4, 2).join('\n'));
  });

  test('an edited copy waits in review, and reaches the other hosts once it is approved', () => {
    const { json, copy, read, tree } = withTidy(['.claude', '.codex']);
    json('install', '--yes');
    appendFileSync(copy, 'Keep the lamp.\n');
    expect(json('review')).toMatchObject([{ reasons: [expect.stringContaining('was edited')] }]);
    json('add', tree);
    expect(json('review')).toHaveLength(1);
    expect(json('show', 'tidy').text).not.toContain('lamp');
    json('review', '--approve', 'tidy');
    expect(read('.agents/skills/tidy/SKILL.md')).toContain('Keep the lamp.');
    json('uninstall', '--yes');
    expect(existsSync(copy)).toBe(false);
  });

  test('an edit that was turned down is neither overwritten nor removed', () => {
    const { json, copy, tree } = withTidy();
    json('install', '--yes');
    appendFileSync(copy, 'Keep the lamp.\n');
    json('review', '--dismiss', 'tidy');
    appendFileSync(join(tree, 'tidy/SKILL.md'), 'Dust the shelf.\n');
    json('add', tree);
    expect(json('review')).toEqual([]);
    expect(json('uninstall', '--yes').problems).toHaveLength(1);
    expect(readFileSync(copy, 'utf8')).toMatch(/Do it.\nKeep the lamp.\n$/);
  });

  test('an edit still waits after more is learned of its skill', () => {
    const { json, at } = newMachine(['.claude']);
    const learn = (orders) => {
      const log = orders.map((order) => JSON.stringify(refund(1000 + order))).join('\n');
      return json('learn', writeFiles(scratch(), { 'log.jsonl': log }));
    };
    const { name } = learn([1, 2, 3, 4, 5, 6]).changes[0].skill;
    json('install', '--yes');
    appendFileSync(at(`.claude/skills/${name}/SKILL.md`), 'Say sorry.\n');
    expect(learn([7, 8]).pending).toMatchObject([{ skill: { name } }]);
    json('review', '--approve', name);
    expect(json('show', name)).toMatchObject({
      text: expect.stringContaining('Say sorry.'),
      files: ['SKILL.md', 'wonted.yaml'],
    });
  });

  test('a folder that is not ours is never taken over', () => {
    const { json, at } = withTidy(['.claude'], { '.claude/skills/tidy/draft.txt': 'mine' });
    json('install', '--yes');
    expect(readdirSync(at('.claude/skills/tidy'))).toEqual(['draft.txt']);
  });
});

describe("the user's own skills", () => {
  const states = (json) => Object.fromEntries(json('list').map(({ name, state }) => [name, state]));

  test('are indexed where they lie, never published, and go with their source', () => {
    const machine = newMachine(['.hermes'], {
      '.claude/skills/tidy/SKILL.md': skillFile('tidy', 'Tidies a messy desk.'),
      '.agents/skills/tidy/SKILL.md': skillFile('tidy', 'Tidies a messy desk.'),
      '.claude/commands/git/ship.md': 'Ship the branch.',
      '.gemini/commands/plan.toml': 'description = "Plans a week."\nprompt = "Plan it."',
    });
    const { json, at, write } = machine;
    const before = machine.snapshot();
    json('learn');
    expect(machine.snapshot()).toEqual(before);
    expect(states(json)).toEqual({ plan: 'active', ship: 'active', tidy: 'active' });
    expect(json('recall', 'tidy my messy desk').matches[0].path).toBe(at('.claude/skills/tidy'));
    expect(json('install', '--yes').skills.published).toEqual([]);

    write({ '.claude/commands/git/ship.md': 'Ship the branch, as a draft.' });
    rmSync(at('.gemini/commands/plan.toml'));
    json('learn');
    expect(json('show', 'ship').text).toContain('as a draft');
    expect(states(json).plan).toBe('archived');
  });

  test("a plugin's skill keeps its name through an upgrade, and goes when it is disabled", () => {
    const { json, at, write } = newMachine([]);
    for (const version of ['1', '2']) {
      const plugins = { 'desk@shop': [{ scope: 'user', installPath: at(`cache/${version}`) }] };
      write({
        [`cache/${version}/skills/tidy/SKILL.md`]: skillFile('tidy', 'Tidies a desk.'),
        '.claude/plugins/installed_plugins.json': JSON.stringify({ plugins }),
      });
      json('learn');
      expect(json('list')).toMatchObject([
        { name: 'tidy', path: at(`cache/${version}/skills/tidy`) },
      ]);
    }
    write({ '.claude/settings.json': '{"enabledPlugins": {"desk@shop": false}}' });
    json('learn');
    expect(states(json)).toEqual({ tidy: 'archived' });
  });

  test('one that covers a habit keeps a mined twin from going active', () => {
    const mined = (files) => {
      const { json } = newMachine([], files);
      json('learn', writeReleases(scratch(), '/work/shop', [2, 3, 4, 5, 6]));
      return json('list').filter(({ kind, state }) => kind === 'routine' && state === 'active');
    };
    const release = skillFile(
      'release',
      'Releases a new version.',
      'Run `npm publish --access public`.',
    );
    expect(mined({})).toHaveLength(1);
    expect(mined({ '.claude/skills/release/SKILL.md': release })).toEqual([]);
  });

  test('one that covers most of a habit gains only the differences', () => {
    const text =
      'Run `git switch -c`, `git add`, `git commit -m`, `git push -u origin` and `gh pr create`.';
    const { json, snapshot } = newMachine([], {
      '.claude/skills/ship/SKILL.md': skillFile('ship', 'Opens a pull request.', text),
    });
    const before = snapshot();
    const history = new History().chatter();
    history.days(6, (session, n) => openPullRequest(session.user('open a PR for this'), n));
    const { skill } = json('learn', history.folder).changes.find(
      (it) => it.skill.kind === 'routine',
    );
    const steps = json('show', skill.name).text.split('---').at(-1);
    expect(steps).toMatch(/ship.*--base develop/s);
    expect(steps).not.toContain('git push');
    expect(snapshot()).toEqual(before);
  });

  test('one that goes against a preference is reported', () => {
    const { run } = newMachine([], {
      '.claude/skills/ship/SKILL.md': skillFile('ship', 'Ships.', 'Open a draft pull request.'),
    });
    const history = new History().days(1, (session) => session.user('Never open a draft PR!'));
    expect(run('learn', history.folder).stdout).toContain(
      'But your skill ship says “Open a draft pull request.”',
    );
  });

  test("a project's skill stays in its project", () => {
    const { json, at } = newMachine([], {
      'shop/.claude/skills/tidy/SKILL.md': skillFile('tidy', 'Tidies a desk.'),
    });
    json('learn', writeReleases(scratch(), at('shop'), [2]));
    expect(json('show', 'tidy').project).toBe('shop');
    expect(json('recall', 'tidy the desk').matches).toEqual([]);
  });
});

test("a file in place of a skill's folder is named and kept, and stops nothing", () => {
  const { json } = withTidy();
  const [{ path }] = json('list');
  rmSync(path, { recursive: true });
  writeFileSync(path, 'mine');
  expect(json('list')).toHaveLength(1);
  expect(json('learn', writeReleases(scratch(), '/work/shop', [2])).problems).toEqual([
    { path, cause: 'it is not a folder' },
  ]);
  expect(readFileSync(path, 'utf8')).toBe('mine');
  rmSync(path);
  json('list');
  expect(existsSync(join(path, 'SKILL.md'))).toBe(true);
});
