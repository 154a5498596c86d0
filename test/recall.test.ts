import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { skillTree } from './support/cli.ts';
import { edit, PROJECT, topic } from './support/habits.ts';
import { namesIn, newHooks } from './support/hooks.ts';
import { holdsText, writeFiles } from './support/library.ts';
import { connect } from './support/mcp.ts';
import { scratch } from './support/scratch.ts';
import {
  deploy,
  FRIDAY,
  MONDAY,
  release,
  timeOf,
  writeSession,
  writeWeeks,
} from './support/weeks.ts';

/** A home that has learned a history. It is asked through the command line and the hook. */
function learned(history = writeWeeks(scratch())) {
  const hooks = newHooks({ TZ: 'UTC', WONTED_NOW: timeOf(FRIDAY, 15) });
  const learn = () => hooks.json('learn', history);
  learn();
  const recall = (request, ...options) =>
    hooks.json('recall', request, '--cwd', PROJECT, ...options);
  const prompt = (prompt, session_id = randomUUID()) =>
    hooks.claude('UserPromptSubmit', { prompt, session_id, cwd: PROJECT });

  function answer(request, ...options) {
    const { decision, matches } = recall(request, ...options);
    return decision === 'none' ? 'none' : `${decision} ${matches[0].name}`;
  }

  const setClock = (day, hour) => Object.assign(hooks.env, { WONTED_NOW: timeOf(day, hour) });
  const nameFor = (request) => recall(request).matches[0].name;
  return { ...hooks, history, learn, recall, prompt, answer, setClock, nameFor };
}

function addSkills({ json }, triggers) {
  const tree = skillTree(Object.fromEntries(Object.keys(triggers).map((name) => [name, name])));
  for (const [name, text] of Object.entries(triggers)) {
    writeFiles(tree, { [`${name}/wonted.yaml`]: `triggers: { ${text} }` });
  }
  json('add', tree);
}

describe('the usual', () => {
  test('is the routine of this project and time, however it is said', () => {
    const { answer, prompt, setClock, nameFor, json } = learned();
    const [releasing, deploying] = ['release the package', 'deploy to staging'].map(nameFor);
    for (const request of ['the usual', 'Same as last time, please.', '按老规矩', '按老規矩來']) {
      expect(answer(request)).toBe(`use ${releasing}`);
      expect(namesIn(prompt(request, 'one'))).toEqual([releasing]);
    }
    expect(json('recall', 'the usual', '--cwd', scratch()).decision).toBe('none');
    setClock(MONDAY, 9);
    expect(answer('the usual')).toBe(`use ${deploying}`);
  });

  test('is known over MCP', async () => {
    const history = writeWeeks(scratch());
    const project = scratch();
    for (const name of readdirSync(history)) {
      const text = readFileSync(join(history, name), 'utf8');
      writeFileSync(join(history, name), text.replaceAll(`"${PROJECT}"`, JSON.stringify(project)));
    }
    const { call } = await connect(learned(history), project);
    const { text } = await call('search_skills', { query: '按老规矩' });
    expect(text).toMatch(/^Decision: use\. .*usual.* release-/);
  });

  test('is a choice when two are close', () => {
    const { recall, prompt, setClock } = learned();
    setClock(MONDAY + 2, 20);
    const { decision, choices } = recall('the usual');
    expect([decision, choices.length]).toEqual(['suggest', 2]);
    expect(namesIn(prompt('the usual'))).toEqual(choices);
  });

  test('depends on the work just done', () => {
    const history = scratch();
    const migrate = (session) => session.user('migrate the database').bash('rails db:migrate');
    for (let day = 0; day < 14; day++) {
      writeSession(history, day, 9, (session) => deploy(migrate(session).reply('Done.')));
      writeSession(history, day, 10, release);
      writeSession(history, day, 11, (session) => session.user(topic(day)));
    }
    const { recall, prompt, learn, setClock, nameFor } = learned(history);
    setClock(14, 10);
    expect(recall('the usual').decision).toBe('suggest');
    writeSession(history, 14, 9, migrate, 'now');
    learn();
    expect(namesIn(prompt('the usual', 'now'))).toEqual([nameFor('deploy to staging')]);
    expect(namesIn(prompt('the usual', 'another')).length).toBeGreaterThan(1);
  });

  test('gives way to what the request names, refuses or has rejected', () => {
    const { answer, nameFor, json } = learned();
    const [releasing, deploying] = ['release the package', 'deploy to staging'].map(nameFor);
    expect(answer('deploy to staging as usual')).toBe(`use ${deploying}`);
    expect(answer('the usual, deploy to staging')).toBe(`use ${deploying}`);
    for (const request of ["don't do the usual", '别按老规矩', 'the usual suspects are failing']) {
      expect(answer(request)).toBe('none');
    }
    expect(answer("the usual, but don't release the package")).toBe('none');
    json('feedback', releasing, 'reject', '--request', 'the usual');
    expect(answer('按老规矩')).toBe(`use ${deploying}`);
  });
});

describe('the three routes', () => {
  test('rank keyword over text over context, which alone only suggests', () => {
    const home = learned();
    const releasing = home.nameFor('release the package');
    addSkills(home, { digest: "times: [{ cron: '0 15 * * 5' }]", audit: 'keywords: [for real]' });
    const { matches } = home.recall('release the package for real');
    expect(matches.map(({ name }) => name).slice(0, 3)).toEqual(['audit', releasing, 'digest']);
    expect(['good afternoon', '', "don't write the digest"].map((it) => home.answer(it))).toEqual([
      'suggest digest',
      'none',
      'none',
    ]);
  });

  test('add up: an open file and a fresh edit together are enough', () => {
    const home = learned();
    addSkills(home, { proofread: 'files: [docs/], events: [{ on: edit }]' });
    const score = (...options) => home.recall('proofread the intro', ...options).matches[0].score;
    expect(score('--file', 'docs/a.md')).toBeGreaterThan(score('--file', 'src/a.ts'));
    expect(home.answer('good afternoon', '--file', 'docs/a.md')).toBe('none');
    writeSession(home.history, FRIDAY, 14, (session) =>
      edit(session.user('reword it'), 'docs/a.md'),
    );
    home.learn();
    const [{ evidence }] = home.recall('good afternoon', '--explain').explanations;
    expect(evidence.map(({ says }) => says)).toEqual(['the work is on docs/', 'it follows edits']);
  });

  test('are explained, with why a skill lost', () => {
    const home = learned();
    const [releasing, deploying] = ['release the package', 'deploy to staging'].map(home.nameFor);
    addSkills(home, { audit: 'keywords: [for real]' });
    const lost = (name, ...options) =>
      home
        .recall('release the package for real', '--explain', name, ...options)
        .explanations.find((it) => it.name === name).lost;
    expect(lost(releasing)).toBe('audit matched by a keyword, which outranks the text.');
    expect(lost(deploying)).toBe('Nothing that is asked speaks for it.');
    expect(lost(deploying, '--cwd', scratch())).toBe('It applies only in shop.');
    expect(home.run('recall', '--explain', 'for real').stdout).toContain(
      'the request holds "for real"',
    );
  });
});

describe('use', () => {
  test('has the last word on a request, even a mined one in another spelling', () => {
    const { answer, prompt, nameFor, json } = learned();
    const name = nameFor('release the package');
    json('feedback', name, 'reject', '--request', 'Release the package!');
    expect([answer('release the package'), prompt('release the package')]).toEqual(['none', '']);
    json('feedback', name, 'accept', '--request', 'please release the package');
    expect(answer('release the package')).toBe(`use ${name}`);
  });

  test('makes up the record, and doctor names a skill that misfires', () => {
    const { answer, nameFor, json, run } = learned();
    const name = nameFor('release the package');
    for (const _ of [1, 2, 3, 4]) json('feedback', name, 'reject');
    expect(answer('release the package')).toBe(`suggest ${name}`);
    const advice = run('doctor').stdout.replace(/\s+/g, ' ');
    expect(advice).toContain(`${name} was rejected in 4 of its last 4 uses`);
    expect(advice).toContain(`wonted archive ${name}`);
  });

  test("counts what became of the hook's offers, whose log holds no request", () => {
    const { answer, prompt, nameFor, learn, history, setClock, file } = learned();
    const name = nameFor('release the package');
    prompt('release the package', 'today');
    expect(readdirSync(file('spool'))).toHaveLength(1);
    expect(holdsText(file(), 'release the package')).toBe(false);
    const undone = (session) => release(session).reply('Done.').user('undo that');
    writeSession(history, FRIDAY, 15, undone, 'today');
    setClock(FRIDAY, 16);
    learn();
    expect(answer('release the package')).toBe('none');
    writeSession(history, MONDAY + 7, 11, release);
    learn();
    expect(answer('release the package')).toContain(name);
  });

  test('logs every decision of the hook, and doctor counts them', () => {
    const { prompt, run, file } = learned();
    for (const request of ['what is a quokka', 'name a wombat', 'release the package'])
      prompt(request);
    expect(run('doctor').stdout).toContain('On the latest prompts: none 2, use 1.');
    expect(holdsText(file(), 'quokka')).toBe(false);
  });

  test('shows doctor the skills that never fire', () => {
    const home = learned();
    const [releasing, deploying] = ['release the package', 'deploy to staging'].map(home.nameFor);
    home.prompt('release the package');
    home.learn();
    const silent = () =>
      JSON.parse(home.run('doctor', '--json').stdout).findings.find(
        ({ check }) => check === 'recall',
      );
    expect(silent().status).toBe('ok');
    writeSession(home.history, FRIDAY, 16, (session) => {
      for (let n = 0; n < 200; n++) session.user(`${topic(n)} ${n}`).reply('Done.');
    });
    home.learn();
    expect(JSON.stringify(silent())).toContain(deploying);
    expect(JSON.stringify(silent())).not.toContain(releasing);
  });
});

describe('the command line and the hook alike', () => {
  function withGitHabits() {
    const history = scratch();
    const habits = {
      'commit this': ['git add -A', 'git commit -m "fix: totals"'],
      'push it': ['git push origin main'],
      明天安排会议: ['gcalcli add --title sync'],
    };
    for (let day = 0; day < 8; day++) {
      for (const [hour, [request, commands]] of Object.entries(habits).entries()) {
        writeSession(history, day, hour, (session) => {
          session.user(request);
          for (const command of commands) session.bash(command);
        });
      }
      writeSession(history, day, 9, (session) => session.user(topic(day)));
    }
    const home = learned(history);
    addSkills(home, { 'mend-failing-tests': 'keywords: [tests are not passing]' });
    return home;
  }

  test('read negation by clause', () => {
    const { answer, prompt, nameFor } = withGitHabits();
    const [commit, meeting] = ['commit this', '明天安排会议'].map(nameFor);
    const cases = {
      明天安排会议: [meeting],
      "Don't commit yet": [],
      明天别安排会议: [],
      明天別安排會議: [],
      "Fix the typo, don't push, just commit": [commit],
      "Don't forget to commit": [commit],
      'the tests are not passing': ['mend-failing-tests'],
    };
    for (const [request, names] of Object.entries(cases)) {
      const recalled = answer(request).split(' ').slice(1);
      expect([request, recalled, namesIn(prompt(request))]).toEqual([request, names, names]);
    }
  });

  test('take an empty prompt, a huge paste, and damage to what is published', () => {
    const { answer, prompt, nameFor, home, raw } = withGitHabits();
    const commit = nameFor('commit this');
    expect([answer(''), answer('  '), prompt(''), prompt(' \n')]).toEqual(['none', 'none', '', '']);
    expect(namesIn(prompt(`${'at Object.run\n'.repeat(80_000)}\ncommit this`))).toEqual([commit]);

    for (const damage of ['', '{"skills":3', '{}', '7']) {
      writeFiles(join(home, 'index'), { 'agenda.json': damage, 'turns.json': damage });
      expect(namesIn(prompt('commit this'))).toEqual([commit]);
    }
    writeFileSync(join(home, 'index', 'base.index'), 'damaged');
    const event = { hook_event_name: 'UserPromptSubmit', prompt: 'commit this', cwd: PROJECT };
    expect(raw('claude-code', JSON.stringify(event))).toMatchObject({ status: 0, stdout: '' });
    expect(nameFor('commit this')).toBe(commit);
    expect(namesIn(prompt('commit this'))).toEqual([commit]);
  });
});
