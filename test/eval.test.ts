import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, newAgent, resultsIn } from './support/agent.ts';
import { lacks, newCli, skillTree } from './support/cli.ts';
import { writeFiles } from './support/library.ts';
import { lacksPytest, lacksSandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const GREETING = '---\nname: greet\ndescription: Greets in the house style.\n---\nSay ahoy.\n';
const SOLVE = call('shell', { command: 'echo ahoy > out.txt' });

const suiteOf = (files) => writeFiles(scratch(), files);

/** One family, whose tasks all ask for the word `ahoy` in out.txt. */
function greetings(names, more = {}) {
  const tasks = names.flatMap((name) => [
    [`greet/${name}/instruction.md`, `Greet ${name} in out.txt.`],
    [`greet/${name}/solution/solve.sh`, 'echo ahoy > out.txt'],
  ]);
  return suiteOf({
    'greet/skills/greet/SKILL.md': GREETING,
    'greet/verifier/verify.sh': 'cmp out.txt "$(dirname "$0")/expected.txt"',
    'greet/verifier/expected.txt': 'ahoy\n',
    ...Object.fromEntries(tasks),
    ...more,
  });
}

async function newEval(replies, variables) {
  const agent = await newAgent(replies, variables);
  const attempt = (...args) => agent.start('eval', ...args).ended;
  async function report(...args) {
    const { stdout, stderr } = await attempt(...args, '--json');
    if (!stdout) throw new Error(stderr);
    return JSON.parse(stdout);
  }
  return { ...agent, attempt, report };
}

function checked(suite) {
  const { status, stdout } = newCli().run('eval', suite, '--check', '--json');
  const { sound, faulty } = JSON.parse(stdout);
  return { status, sound, faulty: Object.fromEntries(faulty.map((it) => [it.path, it.cause])) };
}

const lacksPython = lacks('python3', '-c', 'import venv');

const toolsIn = ({ body }) => body.tools.map((tool) => tool.function.name);

describe.skipIf(lacksSandbox)('--check', () => {
  test('proves the suite that comes with Wonted', { timeout: 300_000 }, () => {
    const { status, sound, faulty } = checked('everyday');
    expect({ status, faulty }).toEqual({ status: 0, faulty: {} });
    expect(sound.length).toBeGreaterThanOrEqual(30);
  });

  test('names each task that is not sound, with the cause', () => {
    const suite = greetings(['own', 'crlf', 'easy', 'wrong', 'broken', 'writes'], {
      'greet/own/verifier/expected.txt': 'hello\n',
      'greet/own/solution/solve.sh': 'echo hello > out.txt',
      'greet/crlf/solution/solve.sh': '\ufeffecho ahoy > out.txt\r\n',
      'greet/easy/workspace/out.txt': 'ahoy\n',
      'greet/wrong/solution/solve.sh': 'echo hello > out.txt',
      'greet/broken/solution/solve.sh': 'echo no ink; exit 3',
      'greet/writes/verifier/verify.sh': 'touch "$(dirname "$0")/mark"',
      'greet/unsolved/instruction.md': 'Greet.',
      'greet/mute/workspace/a.txt': '',
    });
    expect(checked(suite)).toEqual({
      status: 1,
      sound: ['greet/crlf', 'greet/own'],
      faulty: {
        'greet/easy': 'its verifier passes on the untouched workspace',
        'greet/wrong': expect.stringContaining('its verifier fails on its solution'),
        'greet/broken': 'its solution fails: no ink',
        'greet/writes': expect.stringMatching(/Read-only|not permitted/),
        'greet/unsolved': 'it has no solution/solve.sh',
        'greet/mute': 'it has no instruction.md',
      },
    });
  });
});

describe.skipIf(lacksSandbox)('a run', () => {
  test('compares no skills with given ones, and leaves the library alone', async () => {
    const read = call('read_skill', { name: 'greet' });
    const cli = await newEval(['Done.', read, SOLVE, 'Done.', 'Done.', read, SOLVE, 'Done.']);
    cli.json('add', skillTree({ private: 'Greets my own aunt.' }));
    const [suite, out] = [greetings(['ann', 'bo']), scratch()];
    const args = [suite, '--conditions', 'given,none', '--out', out];

    const report = await cli.report(...args);

    expect(report.conditions).toMatchObject([
      { condition: 'none', used: 0, success: { mean: 0 }, steps: { mean: 1 } },
      { condition: 'given', used: 2, success: { mean: 1 }, steps: { mean: 3 } },
    ]);
    expect(report.changes).toMatchObject([{ baseline: 'none', steps: { mean: 2 } }]);
    expect(toolsIn(cli.requests[0]).filter((name) => /skill|remember/.test(name))).toEqual([]);
    expect(cli.requests[0].text).not.toContain('house style');
    expect(cli.requests[1].text).toContain('house style');
    expect(cli.requests.filter(({ text }) => text.includes('aunt'))).toEqual([]);
    expect(cli.json('list').map(({ name }) => name)).toEqual(['private']);
    expect(cli.json('learn', scratch()).projects).toEqual([]);
    expect(readFileSync(join(out, 'given/1/greet/bo/attempt.json'), 'utf8')).toContain('Say ahoy');

    const { stdout, stderr } = await cli.attempt(...args);
    expect(stdout).toMatch(/success, points +\+100 +-\d+ to \+100 +\d+ +no clear change/);
    expect(stderr).toContain('4/4  greet/bo  given: passed');
    expect(cli.requests).toHaveLength(8);
  });

  test("a lesson of the practice reaches the task, and stays out of the user's home", async () => {
    const lesson = call('remember', { text: 'Everyone waves.', for: 'project' });
    const { report, requests, env } = await newEval([lesson, 'Done.']);

    const args = ['--conditions=learned', '--only=greet/ann', '--out', scratch()];
    await report(greetings(['ann', 'bo']), ...args);

    expect(requests[2].body.messages[0].content).toContain('Everyone waves.');
    expect(readdirSync(env.WONTED_HOME).filter((name) => !name.startsWith('wonted.db'))).toEqual(
      [],
    );
  });

  test('a task has what the other folds taught, and nothing of itself or its own fold', async () => {
    const write = (name) => [
      call('skill_create', {
        name,
        description: `Prints the ${name} greeting.`,
        instructions: 'Run scripts/say.sh.',
        files: [
          { path: 'scripts/say.sh', content: 'echo ahoy' },
          { path: 'tests/test_say.sh', content: 'sh scripts/say.sh | grep ahoy' },
        ],
      }),
      'Done.',
    ];
    const use = [call('run_skill', { name: 'from-bo' }), ...write('while-tried')];
    // Practice on bo, try ann. Practice on ann and cy, try bo. Try cy.
    const replies = [...write('from-bo'), ...use, ...write('from-ann'), 'Done.'];
    const { report, requests } = await newEval(replies);

    const { practice, attempts } = await report(
      greetings(['ann', 'bo', 'cy']),
      '--conditions=learned',
    );

    const skillsIn = ({ text }) =>
      ['from-bo', 'from-ann', 'while-tried', 'house style'].filter((name) => text.includes(name));
    const starts = requests.filter((request) => resultsIn(request).length === 0);
    expect(starts.map((it) => [/Greet (\w+) in/.exec(it.text)[1], ...skillsIn(it)])).toEqual([
      ['bo'],
      ['ann', 'from-bo'],
      ['ann'],
      ['cy', 'from-ann'],
      ['bo', 'from-ann'],
      ['cy', 'from-bo'],
    ]);
    expect(resultsIn(requests[3])[0]).toContain('ahoy');
    expect(practice).toMatchObject({ attempts: 3, libraries: 2, activeSkills: 2 });
    expect(attempts.map(({ task }) => task)).toEqual(['greet/ann', 'greet/bo', 'greet/cy']);
  });

  test('a habit of the practice is mined, and reaches the task that was held out', async () => {
    const commands = [
      'git init -q',
      'git add -A',
      'git -c user.name=A -c user.email=a commit -m x',
    ];
    const habit = [SOLVE, ...commands.map((command) => call('shell', { command })), 'Done.'];
    const { report, requests } = await newEval(Array(7).fill(habit).flat());
    const suite = greetings(['ann', 'bo', 'cy', 'di', 'ed', 'flo', 'gus']);

    const { practice } = await report(
      suite,
      '--conditions=learned',
      '--folds=7',
      '--only=greet/ann',
    );

    expect(practice).toMatchObject({ attempts: 6, libraries: 1, activeSkills: 1 });
    expect(requests[0].body.messages[0].content).not.toContain('commit');
    expect(requests.at(-1).body.messages[0].content).toContain('commit');
  });

  test('the agent cannot see the verifier or the solution, and nobody is asked', async () => {
    const suite = greetings(['ann']);
    const expected = join(suite, 'greet/verifier/expected.txt');
    const search = 'find .. /tmp -name expected.txt -o -name verify.sh -o -name solve.sh';
    const { report, requests } = await newEval([
      call('read_file', { path: expected }),
      call('shell', { command: `cat ${expected}` }),
      call('shell', { command: `cat ${expected}`, paths: [suite] }),
      call('shell', { command: search }),
      call('shell', { command: `ln -s ${expected} out.txt` }),
      'Done.',
    ]);

    const { attempts } = await report(suite, '--conditions=none');

    expect(resultsIn(requests.at(-1)).slice(0, 4)).toEqual([
      expect.stringContaining('not approved'),
      expect.stringMatching(/No such file|not permitted/),
      expect.stringContaining('not approved'),
      expect.not.stringContaining('expected.txt'),
    ]);
    expect(requests.at(-1).text).not.toContain('ahoy');
    expect(attempts).toMatchObject([{ status: 'done', success: false }]);
  });

  test.skipIf(lacksPython)('nor a suite in a folder that the sandbox shows', async () => {
    const python = scratch();
    execFileSync('python3', ['-m', 'venv', '--without-pip', python]);
    const shown = join(python, 'lib');
    const PATH = `${join(python, 'bin')}:${process.env.PATH}`;
    cpSync(greetings(['ann']), join(shown, 'suite'), { recursive: true });
    writeFileSync(join(shown, 'beside.txt'), 'ahoy');
    const WONTED_SANDBOX_HIDE = writeFiles(join(shown, 'mine'), { 'diary.txt': 'ahoy' });
    const search = call('shell', { command: `grep -rl ahoy ${shown}` });
    const { report, requests } = await newEval([search, 'Done.'], { PATH, WONTED_SANDBOX_HIDE });

    await report(join(shown, 'suite'), '--conditions=none');

    expect(resultsIn(requests[1])[0]).not.toMatch(/expected.txt|diary.txt/);
    expect(resultsIn(requests[1])[0]).toContain('beside.txt');
  });

  test('the agent may delete in its copy of the workspace', async () => {
    const { report } = await newEval([call('shell', { command: 'rm old' }), 'Done.']);
    const suite = greetings(['ann'], {
      'greet/ann/workspace/old': '',
      'greet/ann/verifier/verify.sh': '[ ! -e old ]',
    });
    expect((await report(suite, '--conditions=none')).attempts).toMatchObject([{ success: true }]);
  });

  test('a limit and a crash are failures, also where the work was right', async () => {
    const tooLarge = { status: 400, text: 'Cannot parse the call.' };
    // A model that reasons first may have no room left to answer the small question.
    const cutOff = { text: '', finish: 'length' };
    const { report } = await newEval([SOLVE, SOLVE, SOLVE, tooLarge, cutOff, SOLVE, 'Done.']);

    const suite = greetings(['ann', 'bo', 'cy']);
    const { attempts, conditions } = await report(suite, '--conditions=none', '--max-steps=2');

    expect(attempts).toMatchObject([
      { status: 'limit', reason: 'steps', success: false },
      { status: 'crashed', reason: expect.stringContaining('400'), success: false, steps: 1 },
      { status: 'done', success: true },
    ]);
    expect(attempts[1].tokens).toBeGreaterThan(0);
    expect(conditions[0].success.mean).toBeCloseTo(1 / 3);
  });

  test('a reply too large for the context fails that attempt, and the run goes on', async () => {
    const flood = { calls: Array(300).fill({ tool: 'read_file', input: { path: '.' } }) };
    const { report, json } = await newEval([flood, SOLVE, 'Done.']);
    json('config', 'context-window', '4096');

    const { attempts } = await report(greetings(['ann', 'bo']), '--conditions=none');

    expect(attempts).toMatchObject([
      { status: 'crashed', reason: expect.stringContaining('needs at least'), steps: 1 },
      { status: 'done', success: true },
    ]);
  });

  test.each([400, 401])(
    'a provider that answers all with %d stops it, to go on later',
    async (status) => {
      const [suite, out] = [greetings(['ann', 'bo']), scratch()];
      const args = [suite, '--conditions=none', '--out', out];
      const stopped = await (await newEval([SOLVE, 'Done.', { status }])).attempt(...args);
      expect(stopped).toMatchObject({ status: 1, stdout: '' });
      expect(stopped.stderr).toContain(
        `1 of 2 attempts are kept. To go on, run it again with --out`,
      );

      const { report, attempt, requests } = await newEval(['Done.']);
      const { attempts } = await report(...args);
      expect(attempts.map(({ success }) => success)).toEqual([true, false]);
      expect(requests).toHaveLength(1);

      writeFileSync(join(suite, 'greet/verifier/expected.txt'), 'hello\n');
      const { stderr } = await attempt(...args, '--max-steps=3');
      expect(stderr).toContain('differs in its suite and limits');
    },
  );

  test("its tokens count towards the user's daily cap, which stops it", async () => {
    const cli = await newEval(['Done.']);
    const suite = greetings(['ann']);
    const { attempts } = await cli.report(suite, '--conditions=none');
    cli.json('config', 'daily-tokens', '100');

    const { status, stderr } = await cli.attempt(suite);

    expect(status).toBe(1);
    expect(stderr).toContain(`${attempts[0].tokens} of today's 100 model tokens are used`);
  });

  test.each([
    [['--only=greet/nobody'], 'There is no family or task greet/nobody'],
    [['--conditions=all'], 'The conditions are none, given, learned'],
    [['--folds=1'], 'folds must be a whole number from 2'],
    [['--out', skillTree({ mine: 'Mine.' })], 'holds other files'],
  ])('refuses %j before any call', async (args, message) => {
    const { attempt, requests, env } = await newEval(['Done.']);
    expect((await attempt(greetings(['ann']), ...args)).stderr).toContain(message);
    expect(requests).toEqual([]);
    expect(readdirSync(env.WONTED_HOME)).not.toContain('evals');
  });
});

describe.skipIf(lacksPytest())('the SkillsBench layout', () => {
  const DOCKERFILE = `FROM ubuntu:24.04
ENV DEBIAN_FRONTEND=noninteractive
RUN apt-get update && apt-get install -y \\
    # Only what any machine has.
    python3 python3-pip
WORKDIR /app
RUN mkdir -p /app/output
COPY name.txt /app/input/
COPY skills /root/.claude/skills
`;
  const TEST_SH = `#!/bin/bash
pip3 install pytest
source $HOME/.local/bin/env
uvx --with pytest==8.4.1 pytest --ctrf /logs/verifier/ctrf.json /tests/test_outputs.py
if [ $? = 0 ]; then echo 1; else echo 0; fi > /logs/verifier/reward.txt
`;
  const INSTRUCTION = 'Copy /app/input/name.txt to /app/output/name.txt.';

  function taskFiles(name, changes = {}, [tests, solution] = ['tests', 'solution']) {
    const files = {
      'task.toml': 'version = "1.0"',
      'instruction.md': INSTRUCTION,
      'environment/Dockerfile': DOCKERFILE,
      'environment/name.txt': 'Ann',
      'environment/skills/greet/SKILL.md': GREETING,
      [`${tests}/test.sh`]: TEST_SH.replace('/tests/', `/${tests}/`),
      [`${tests}/test_outputs.py`]:
        'def test(): assert open("/app/output/name.txt").read() == "Ann"',
      [`${solution}/solve.sh`]: 'cp /app/input/name.txt /app/output/',
      ...changes,
    };
    const present = Object.entries(files).filter(([, content]) => content);
    return Object.fromEntries(present.map(([path, content]) => [`${name}/${path}`, content]));
  }
  const withLine = (name, line) => taskFiles(name, { 'environment/Dockerfile': DOCKERFILE + line });

  test('both forms run without Docker, and what cannot is named', () => {
    const newer = {
      'task.toml': '',
      'instruction.md': '',
      'task.md': `---\nimage: /opt/base\n---\n${INSTRUCTION}`,
    };
    const suite = suiteOf({
      ...taskFiles('older'),
      ...taskFiles('newer', newer, ['verifier', 'oracle']),
      ...withLine('builds', 'RUN python3 make.py'),
      ...withLine('system', 'RUN apt-get install -y ffmpeg'),
      ...withLine('python', 'RUN pip3 install pytest==8.4.1 not-installed-here==1.0'),
      ...withLine('apart', 'COPY name.txt /data/name.txt'),
      ...taskFiles('writes-apart', { 'instruction.md': 'Write /output/a.txt.' }),
    });
    expect(checked(suite)).toEqual({
      status: 1,
      sound: ['newer', 'older'],
      faulty: {
        builds: 'only Docker can build it: RUN python3 make.py',
        system: 'its image installs ffmpeg',
        python: 'it needs Python packages that are not installed: not-installed-here',
        apart: 'it uses /data/name.txt, outside its WORKDIR /app',
        'writes-apart': 'it uses /output/a.txt, outside its WORKDIR /app',
      },
    });
  });

  test('the agent is given paths that exist, and only tasks that prove themselves', async () => {
    const copy = call('shell', { command: 'cp input/name.txt output/ && pwd' });
    const { report, requests } = await newEval([copy, 'Done.']);
    const unproven = taskFiles('unproven', { 'solution/solve.sh': 'no-such-program' });

    const suite = suiteOf({ ...taskFiles('copy'), ...unproven });
    const { attempts, skipped } = await report(suite, '--conditions=given');

    expect(requests[0].text).toContain(`Copy ${resultsIn(requests[1])[0]}/input/name.txt`);
    expect(requests[0].text).toContain('house style');
    expect(attempts).toMatchObject([{ task: 'copy', success: true }]);
    expect(skipped).toEqual([{ path: 'unproven', cause: expect.stringContaining('solution') }]);
  });
});
