import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { edit, History, topic } from './support/habits.ts';

const recurring = (work, days = 3) =>
  new History().days(days, (session, n) => work(session.user(topic(n)), n));

const oldCompose = (session) =>
  session
    .bash('docker-compose up -d', 'zsh: command not found: docker-compose', 127)
    .bash('docker compose up -d');

describe('a pitfall', () => {
  test.each([
    ['a missing program', oldCompose, '`docker-compose` fails here. Use `docker compose` instead.'],
    [
      'a missing wrapper',
      (it) =>
        it
          .bash('rake db:seed', 'Gem::LoadError: already activated', 1)
          .bash('bundle exec rake db:seed'),
      'Use `bundle exec rake` instead.',
    ],
    [
      'a flag that is refused',
      (it, n) =>
        it
          .bash(`tox -e py${n} --parallel`, 'error: unrecognized arguments: --parallel', 2)
          .bash(`tox -e py${n}`),
      '`tox --parallel` fails here. Run it without `--parallel`',
    ],
    [
      'a missing variable',
      (it) => it.bash('mix test', '** (Mix) the database is locked', 1).bash('MIX_ENV=ci mix test'),
      'Use `MIX_ENV=ci mix` instead.',
    ],
    [
      'the wrong folder',
      (it) =>
        it
          .bash('mvn verify', 'there is no POM in this directory', 1)
          .bash('cd server && mvn verify'),
      'Run `mvn` from `server/`.',
    ],
    [
      'a step that has to come first',
      (it) =>
        it
          .bash('rspec', 'Migrations are pending', 1)
          .bash('ls db')
          .bash('rails db:migrate')
          .bash('rspec'),
      'When `rspec` fails, run `rails db:migrate` and try again.',
    ],
    [
      'a wrapper that is not installed',
      (it, n) =>
        it
          .bash(
            `timeout 60 ${['make', 'npm test', 'cargo test'][n]}`,
            'zsh: command not found: timeout',
            127,
          )
          .bash(['make', 'npm test', 'cargo test'][n]),
      '`timeout` fails here. Run it without `timeout`',
    ],
    [
      'a hook that rewrites files',
      (it) =>
        it
          .bash('git add -u')
          .bash('git commit -m x', '- files were modified by this hook', 1)
          .bash('git add -u')
          .bash('git commit -m x'),
      'When `git commit` fails, run `git add -u` and try again.',
    ],
    [
      'a failure that a pipe hid',
      (it, n) =>
        it
          .bash(`grep -P x log${n}.txt | head`, 'grep: invalid option -- P')
          .bash(`grep -E x log${n}.txt | head`, 'x'),
      '`grep -P` fails here. Use `grep -E` instead.',
    ],
  ])('is learned from %s', async (_, work, advice) => {
    const [skill, ...others] = await recurring(work).active('pitfall');
    expect(skill.description).toContain(advice);
    expect(others).toEqual([]);
  });

  test('keeps a quoted argument of its remedy in one word', async () => {
    const history = recurring((it) =>
      it.bash('rspec', 'Migrations are pending', 1).bash('seeder "demo shop"').bash('rspec'),
    );
    const [{ path }] = await history.active('pitfall');
    expect(readFileSync(join(path, 'wonted.yaml'), 'utf8')).toMatch(/seeder ['"]demo shop['"]/);
  });

  test('needs three sessions', async () => {
    expect(await recurring(oldCompose, 2).learn()).toMatchObject([
      { kind: 'pitfall', state: 'candidate' },
    ]);
  });

  test('counts the failures that it would have spared', async () => {
    const history = recurring(oldCompose, 7);
    const [{ name }] = await history.active('pitfall');
    expect((await history.wonted.show(name)).evidence.saved.failedCalls).toBe(4);
  });

  test('lapses when the failing form works again', async () => {
    const history = recurring(oldCompose);
    expect(await history.active('pitfall')).toHaveLength(1);
    history.days(1, (session) => session.user('start the database').bash('docker-compose up -d'));
    expect(await history.active('pitfall')).toEqual([]);
  });
});

describe('no pitfall', () => {
  test('is a test that passed once the code was fixed', async () => {
    const history = recurring((session, n) => {
      edit(session.bash('pytest', 'AssertionError: 1 != 2', 1), `shop/part${n}.py`);
      session.bash('black .').bash('pytest -x');
    }, 6);
    expect(await history.active('pitfall')).toEqual([]);
  });

  test('is an error that passing tests print', async () => {
    const history = recurring((session) => {
      session.bash('npm test', 'Error: expected outage\n12 passed');
      session.bash('npm test -- --ci | tail', 'Error: expected outage\n12 passed').bash('npm test');
    }, 6);
    expect(await history.active('pitfall')).toEqual([]);
  });
});
