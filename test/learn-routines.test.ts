import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { edit, History, namesOf, PROJECT, topic } from './support/habits.ts';
import { openHome, refund } from './support/library.ts';

function openPullRequest(session, n) {
  session
    .user('open a PR for this')
    .bash('git status')
    .bash(`git switch -c dev/change-${n}`)
    .bash(`git add app/model${n}.rb && git commit -m "fix(cart): case ${'abcdefgh'[n]}"`)
    .bash(`cat notes-${n}.txt`)
    .bash(`git push -u origin dev/change-${n}`)
    .bash(`gh pr create --base develop --label qa --title "fix(cart): case ${'abcdefgh'[n]}"`);
}

describe('a routine that is asked for', () => {
  test('keeps what is steady, and opens what varies', async () => {
    const [skill, ...others] = await new History().chatter().days(6, openPullRequest).active();

    expect(others).toEqual([]);
    expect(skill.name).toBe('open-pull-request');
    expect(skill.description).toContain('"open a pr for this"');
    expect(skill.text).toContain('`gh pr create --base develop --label qa --title <title>`');
    expect(skill.text).toContain('`git add <paths>`');
    expect(skill.text).toContain('`type(scope): summary`');
    expect(skill.text).toContain('Start `<branch>` with `dev/`');
    expect(skill.text).not.toMatch(/model\d|change-\d|notes/);
  });

  test('gives two flags two slots, though their values look alike', async () => {
    const history = new History().chatter().days(6, (session, n) => {
      session.user('compare the plans').bash(`plandiff --old a/${n}.tf --new b/${n}.tf`);
    });
    const [skill] = await history.active();
    expect(skill.text).toContain('`plandiff --old <paths> --new <paths_2>`');
  });

  test('may end in a program whose name only starts like git', async () => {
    const history = new History().chatter().days(6, (session) => {
      session.user('refresh the history page').bash('git-cliff --output HISTORY.md');
    });
    const [skill] = await history.active();
    expect(skill.text).toContain('`git-cliff --output HISTORY.md`');
  });

  test('has no step for asking whether a program is there', async () => {
    const history = new History().chatter().days(6, (session) => {
      session.user('refresh the fixtures').bash('command -v seeder').bash('loader --all');
    });
    const [skill, ...others] = await history.active();
    expect(others).toEqual([]);
    expect(skill.text).toContain('1. `loader --all`');
    expect(skill.text).not.toContain('seeder');
  });

  test('says how often each step was taken', async () => {
    const history = new History().chatter().days(8, (session, n) => {
      session.user('open a PR for this');
      if (n % 4 > 0) session.bash(`git switch -c dev/change-${n}`);
      session.bash('git push -u origin HEAD').bash('gh pr create --base develop --label qa');
    });
    const [{ name }] = await history.active();
    const { frequencies } = await history.wonted.show(name);
    expect(frequencies).toEqual({ 'step-1': 0.75, 'step-2': 1, 'step-3': 1 });
  });

  test('is recalled with its plan, in its own project only', async () => {
    const history = new History().chatter().days(6, openPullRequest);
    await history.learn();
    const recall = (cwd) => history.wonted.recall('please open a PR', { cwd });

    const { decision, matches } = await recall(`${PROJECT}/.claude/worktrees/quick-fix`);
    expect(decision).toBe('use');
    expect(matches[0].plan.at(-2).args.command).toBe('git push -u origin <branch>');
    expect((await recall('/home/dev/blog')).decision).toBe('none');
  });

  test('is a candidate until it has five episodes on three days', async () => {
    const history = new History().chatter().days(4, openPullRequest);
    expect(await history.learn()).toMatchObject([{ state: 'candidate' }]);
    expect(JSON.stringify(await history.wonted.review())).toContain('1 more episode');

    history.days(1, (session) => openPullRequest(session, 4));
    expect(await history.learn()).toMatchObject([{ name: 'open-pull-request', state: 'active' }]);
  });

  test('is not made of one busy day', async () => {
    const history = new History().chatter().days(8, openPullRequest, { sameDay: true });
    expect(await history.active()).toEqual([]);
  });

  test('is not copied from work that was thrown away', async () => {
    const history = new History().chatter().days(6, (session, n) => {
      openPullRequest(session, n);
      session.reply('Opened.').user('revert that');
    });
    expect(await history.learn()).toEqual([]);
  });

  test('is learned from the request before a go-ahead', async () => {
    const history = new History().chatter().days(6, (session) => {
      session.user('ship to staging').reply('Shall I?').user('yes, go ahead');
      session.bash('helm upgrade shop ./chart --namespace staging --atomic');
      session.bash('kubectl rollout status deploy/shop --namespace staging');
    });
    const [skill] = await history.active();
    expect(skill.description).toContain('"ship to staging"');
    expect(skill.text).toMatch(/1\. `helm upgrade shop .*--atomic`\n2\. `kubectl rollout status/);
  });

  test('says which request tends to follow it', async () => {
    const history = new History().chatter().days(6, (session, n) => {
      openPullRequest(session, n);
      session.user('deploy the preview').bash('./scripts/preview.sh --region eu');
    });
    const skills = await history.active();
    expect(skills.find(({ name }) => name === 'open-pull-request').text).toMatch(
      /asks next.*6 of 6/,
    );
  });

  test('gains no evidence from the work that it guided', async () => {
    const history = new History().chatter().days(5, openPullRequest);
    await history.learn();
    history.days(3, (session, n) => {
      session.user('open a PR for this').tool('Skill', { skill: 'open-pull-request' });
      session.bash(`git push -u origin dev/${n}`).bash('gh pr create --base develop');
    });
    await history.learn();
    expect((await history.wonted.show('open-pull-request')).evidence.episodes).toBe(5);
  });
});

describe('a routine that follows edits', () => {
  test('is found behind any wrapper, with the checks that no list names', async () => {
    const history = new History().days(8, (session, n) => {
      edit(session.user(topic(n)), `shop/part${n}.py`);
      session.bash(`conda run -n shop python -m pytest -q tests/test_${n}.py 2>&1 | tail`);
      session.bash('conda run -n shop ruff check .').bash('vulture shop/');
    });
    const [skill, ...others] = await history.active();

    expect(others).toEqual([]);
    expect(skill.name).toBe('test-and-lint');
    expect(skill.description).toContain('Use after changing code');
    expect(skill.text).toContain('`conda run -n shop python -m pytest -q <paths>`');
    expect(skill.text).toContain('`vulture shop/`');
    expect((await history.wonted.recall(topic(0), { cwd: PROJECT })).decision).toBe('none');
  });

  test('is one habit however it is launched, with one gap for a list of files', async () => {
    const history = new History().days(8, (session, n) => {
      edit(session.user(topic(n)), `shop/part${n}.py`);
      const launcher = n % 4 === 0 ? 'env UV_CACHE_DIR=/var/cache/uv uv run' : 'uv run';
      session.bash(`${launcher} ty check shop/core.py shop/part${n}.py`);
    });
    const [skill] = await history.active();
    expect(skill.text).toMatch(/## Steps\n\n1\. `uv run ty check <paths>`\n\n/);
  });

  test('keeps the set-up that it needs', async () => {
    const history = new History().days(6, (session, n) => {
      edit(session.user(topic(n)), `shop/part${n}.py`).bash(`rm scratch${n}.txt`);
      session.bash('source .venv/bin/activate && pytest');
    });
    const [skill] = await history.active();
    expect(skill.text).toContain('1. `source .venv/bin/activate`\n2. `pytest`\n\n');
  });

  test('names the folder that it runs in, and the files that call for a rarer check', async () => {
    const history = new History().days(14, (session, n) => {
      edit(session.user(topic(n)), `api/handler${n}.go`);
      if (n % 3 === 0) edit(session, `api/proto/v${n}.proto`).bash('cd api && buf lint');
      session.bash('cd api && go test ./...');
    });
    const [skill] = await history.active();
    expect(skill.text).toContain('Run all the steps from `api/`');
    expect(skill.text).toContain('After changes to `api/proto/`: `buf lint`');
  });

  test('may be a new file in one folder, but never editing as such', async () => {
    const history = new History().days(7, (session, n) => {
      edit(session.user(topic(n)), 'src/cart.ts');
      session.tool('Write', { file_path: `${PROJECT}/.changeset/note-${n}.md` });
    });
    expect(namesOf(await history.active())).toEqual(['update-changeset']);
  });
});

describe('other sorts of routine', () => {
  test('a chain of slash commands, though not one command alone', async () => {
    const history = new History().days(6, (session, n) => {
      session.user(topic(n)).reply('Done.');
      for (const name of ['tidy-up', 'audit']) session.command(name).reply('Done.');
    });
    history.days(6, (session) => session.command('standup').bash('slack post --channel team'));
    expect(namesOf(await history.active())).toEqual(['tidy-up-then-audit']);
  });

  test('a look that tasks start from, whatever their words', async () => {
    const history = new History().chatter().days(6, (session, n) => {
      session.user(`${topic(n)}, see ${410 + n}`).bash(`glab issue view ${410 + n} --comments`);
    });
    const [skill] = await history.active();
    expect(skill.name).toBe('investigate-issue');
    expect(skill.text).toContain('`glab issue view <number> --comments`');
  });

  test("an application's own tools, with arguments from the request", async () => {
    const wonted = await openHome({ now: () => new Date('2027-01-10T12:00:00Z') });
    const user = wonted.forUser('u1');
    const call = (id, name, args, content) => [
      {
        role: 'assistant',
        tool_calls: [{ id, function: { name, arguments: JSON.stringify(args) } }],
      },
      { role: 'tool', tool_call_id: id, content },
    ];
    for (const [n, room] of ['Oslo', 'Lima', 'Cairo', 'Quito', 'Perth', 'Hanoi'].entries()) {
      const messages = [
        { role: 'user', content: `Book the ${room} room on March ${n + 1}` },
        ...call('a', 'find_room', { name: room }, `{"room_id":"r-${n}7"}`),
        ...call('b', 'book_room', { id: `r-${n}7`, day: `2027-03-0${n + 1}`, notify: false }, 'ok'),
      ];
      await user.record({ messages, success: true, at: `2027-01-0${n + 1}T12:00:00Z` });
    }
    await user.learn();

    const { matches } = await user.recall('Book the Kyoto room on February 9');
    expect(matches[0].plan).toEqual([
      { tool: 'find_room', args: { name: 'Kyoto' } },
      { tool: 'book_room', args: { day: '2027-02-09', notify: false } },
    ]);
    expect((await user.show('book-room')).text).toContain('`<id>` from step 1');
  });
});

describe('a habit of several projects', () => {
  test('is proposed for all, with only what they share', async () => {
    const history = new History();
    for (const [cwd, label] of [
      ['/home/dev/shop', 'acme-qa'],
      ['/home/dev/blog', 'editorial'],
    ]) {
      history
        .chatter(8, { cwd })
        .days(
          5,
          (session, n) =>
            session.user('open a PR').bash(`gh pr create --label ${label} --fill --title t${n}`),
          { cwd },
        );
    }
    const global = (await history.learn()).find((skill) => !skill.project);

    expect(global.state).toBe('draft');
    const { text } = await history.wonted.show(global.name);
    expect(text).toContain('--fill');
    expect(text).not.toMatch(/acme-qa|editorial|shop|blog/);
  });
});

describe('the text of a skill', () => {
  test.each([
    ['发个新版本', '发布新版本'],
    ['發個新版本', '發布新版本'],
  ])('is in the language of %s', async (request, title) => {
    const history = new History().days(6, (session, n) => {
      session.user(request).bash(`git tag v1.${n}.0`).bash('git push origin main --tags');
    });
    const [skill] = await history.active();
    expect(skill.name).toBe('release-new-version');
    expect(skill.text).toContain(`# ${title}`);
    expect(skill.text).toContain('`git tag <version>`');
  });

  test('holds nothing private and nothing live, whatever the commands held', async () => {
    const nasty = fc.constantFrom(
      '/home/dev/x',
      'pat@corp.example',
      '!`id`',
      '$1',
      '@.env',
      '-->',
      '```',
    );
    await fc.assert(
      fc.asyncProperty(fc.array(nasty, { minLength: 1, maxLength: 3 }), async (values) => {
        const args = values.map((value, i) => `--opt${i} '${value}'`).join(' ');
        const history = new History().days(5, (session) =>
          session.user('sync it').bash(`rclone sync ${args}`),
        );
        const [skill] = await history.active();
        expect(skill.text).not.toMatch(/\/home\/|pat@|\s!`|(?<!\\)\$1|\s@\.env|```/);
      }),
      { numRuns: 8 },
    );
  });
});

test.each([
  ['refund order', 'refund-order'],
  ['send the receipt for', 'send-receipt'],
  ['sort out', 'send-receipt'],
])('tool work that is asked for with "%s" is named %s', async (words, name) => {
  const user = (await openHome()).forUser('ann');
  for (let order = 1001; order <= 1006; order++) {
    const [, ...calls] = refund(order).messages;
    await user.record({ messages: [{ role: 'user', content: `${words} ${order}` }, ...calls] });
  }
  await user.learn();
  expect(namesOf(await user.list())).toEqual([name]);
});
