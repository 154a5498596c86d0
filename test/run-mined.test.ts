import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lacks } from './support/cli.ts';
import { edit, History, topic } from './support/habits.ts';
import { textOf, writeFiles } from './support/library.ts';
import { APPROVING, repository } from './support/runs.ts';
import { scratch } from './support/scratch.ts';

const withGit = test.skipIf(lacks('git', '--version'));

/** Adds days on which a change is made, and then these commands are asked for. */
function habit(history, cwd, request, commands) {
  const work = (session, n) => {
    edit(session.user(topic(n)), `src/part${n}.ts`, cwd).user(request);
    for (const command of commands(n)) session.tool('Bash', { command });
  };
  return history.days(8, work, { cwd });
}

const commit = (n) => [`git add src/part${n}.ts`, `git commit -m "fix: ${topic(n)}"`];

withGit(
  'a mined routine commits and pushes in a real repository, and is not its own evidence',
  async () => {
    const { cwd, git, remote, pushed } = repository();
    const history = habit(new History(), cwd, 'commit and push', (n) => [...commit(n), 'git push']);
    const [{ name }] = await history.active('routine');
    const { wonted } = history;
    const before = await wonted.show(name);

    writeFiles(cwd, { 'a b.txt': '', 'c.txt': '', 'other.txt': '' });
    const values = { paths: 'a b.txt,c.txt', message: 'fix: $(cost) "rounding"' };
    const targets = [];
    const confirmation = ({ text, destinations }) =>
      targets.push([text, ...destinations]) && 'once';
    const report = await wonted.run('commit and push', {
      cwd,
      values,
      ask: { ...APPROVING, confirmation },
    });
    expect(report).toMatchObject({ status: 'done', skill: { name }, chosen: {} });
    expect(targets).toEqual([['git push', `main at ${remote}`]]);
    expect(pushed()).toBe(values.message);
    expect(git('status', '--short')).toBe('?? other.txt');

    await history.learn();
    const after = await wonted.show(name);
    expect([after.evidence, after.usage.followed]).toEqual([before.evidence, 1]);
    await expect(wonted.run(name, { cwd: scratch() })).rejects.toThrow("another project's");
  },
);

withGit('the usual reviewer is not filled in', async () => {
  const { cwd } = repository();
  const history = habit(new History(), cwd, 'open a pull request', (n) => [
    'git push',
    `gh pr create --title "${topic(n)}" --reviewer platform`,
  ]);
  const [routine] = await history.active('routine');
  expect(routine.text).toContain('--reviewer platform');
  const { steps } = await history.wonted.run(routine.name, { cwd, dryRun: true });
  expect(steps.at(-1).text).toBe('gh pr create --title <title> --reviewer <reviewer>');
});

test.each([
  [
    'two numbers',
    (n) => [`gh pr merge ${100 + n}`, `gh issue close ${200 + n}`, `gh pr lock ${100 + n}`],
    ['gh pr merge <number>', 'gh issue close <number_2>', 'gh pr lock <number>'],
  ],
  [
    'two lists that start alike',
    (n) => [`black src/a${n}.py`, `git add src/a${n}.py docs/b${n}.md`, 'git push'],
    ['black <paths>', 'git add <paths_2>', 'git push'],
  ],
  [
    'one list in two orders',
    (n) => [`black a${n}.py b${n}.py`, `git add b${n}.py a${n}.py`, 'git push'],
    ['black <paths>', 'git add <paths>', 'git push'],
  ],
  [
    'one branch, also before its start and after a remote',
    (n) => [`git switch -c fix-${n} origin/main`, `git push origin fix-${n}`],
    ['git switch -c <branch> origin/main', 'git push origin <branch>'],
  ],
])('steps share a slot only where the runs had one value: %s', async (_, commands, expected) => {
  const cwd = scratch();
  const history = habit(new History(), cwd, 'wrap it up', commands);
  const [{ name }] = await history.active('routine');
  const { steps } = await history.wonted.run(name, { cwd, dryRun: true });
  expect(steps.map(({ text }) => text)).toEqual(expected);
});

test('each of two lists of paths takes its own files', async () => {
  const cwd = scratch();
  const commands = (n) => [`black src/a${n}.py`, `git add docs/b${n}.md`, 'git push'];
  const history = habit(new History(), cwd, 'wrap it up', commands);
  const [{ name }] = await history.active('routine');
  const values = { paths: 'a.py', paths_2: 'b.md,c.md' };
  const { steps } = await history.wonted.run(name, { cwd, values, dryRun: true });
  expect(steps.map(({ text }) => text)).toEqual(['black a.py', 'git add b.md c.md', 'git push']);
});

test('a global routine keeps apart the values that its projects do not share', async () => {
  const history = new History();
  for (const [site, room] of ['ab', 'cd', 'ef']) {
    const commands = [`shipit deploy --site ${site}-web`, `chatter send --room ${room}-ops`];
    habit(history, scratch(), 'wrap it up', () => commands);
  }
  const { name } = (await history.learn()).find(({ project }) => !project);
  expect((await history.wonted.show(name)).text).toMatch(/--site <value>.*--room <value_2>/s);
});

withGit('a mined value never becomes code', async () => {
  const { cwd } = repository();
  const history = habit(new History(), cwd, 'check and publish', (n) => [
    'npm run build',
    `osascript -e "say ${topic(n)}"`,
    'npm publish',
  ]);
  const [{ name }] = await history.active('routine');
  const ask = { ...APPROVING, value: () => '1', confirmation: () => 'once' };
  const { reason } = await history.wonted.run(name, { cwd, ask, skip: ['step-1', 'step-3'] });
  expect(reason).toBe('step-2 failed: a value would become code');
});

withGit('a routine that two others share becomes a step of theirs', async () => {
  const { cwd, git } = repository();
  const endings = Object.entries({
    'commit this': [],
    'publish the package': ['npm publish --access public'],
    'deploy the site': ['netlify deploy --prod'],
  });
  // They take turns, because one that follows another for good is a change of habit.
  const work = (session, n) => {
    const [request, ending] = endings[n % endings.length];
    edit(session.user(topic(n)), `src/part${n}.ts`, cwd).user(request);
    for (const command of [...commit(n), ...ending]) session.tool('Bash', { command });
  };
  const history = new History().days(24, work, { cwd });
  await history.learn();
  const { wonted } = history;
  const [shared] = (await wonted.graph()).filter(({ usedBy }) => usedBy.length === 2);
  expect(shared.name).toBe('commit-changes');

  const [deploy] = (await wonted.recall('deploy the site', { cwd })).matches;
  expect(readFileSync(join(deploy.path, 'wonted.yaml'), 'utf8')).toContain('skill: commit-changes');
  expect(textOf(deploy)).toContain('`git commit -m <message>`');
  expect(deploy.plan.map(({ args }) => args.command)).toEqual([
    'git add <paths>',
    'git commit -m <message>',
    'netlify deploy --prod',
  ]);

  writeFiles(cwd, { 'a.txt': '' });
  const values = { paths: 'a.txt', message: 'fix: a' };
  const { steps } = await wonted.run(deploy.name, { cwd, values, ask: APPROVING });
  expect(steps.map(({ skill, status }) => `${skill} ${status}`)).toEqual([
    'commit-changes done',
    'commit-changes done',
    `${deploy.name} stopped`,
  ]);
  expect(git('log', '-1', '--format=%s')).toBe('fix: a');
});
