import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { call, newAgent, resultsIn } from './support/agent.ts';
import { skillTree } from './support/cli.ts';
import { holdsText, openHome, textOf, writeFiles } from './support/library.ts';
import { serveModel } from './support/model-server.ts';
import { lacksSandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const PATIENCE = { timeout: 20_000 };
const OUTAGE = { status: 503, retryAfter: 0 };
const write = (path) => call('write_file', { path, content: 'Hello.' });
const shell = (command) => ({ tool: 'shell', input: { command } });

describe('resuming', () => {
  test.skipIf(lacksSandbox).each([
    ['SIGKILL', null],
    ['SIGINT', 1],
  ])('after %s repeats no side effect', async (signal, status) => {
    const commands = [
      'echo one >> log',
      'echo two >> log; touch begun; sleep 60',
      'echo no >> log',
    ];
    const cli = await newAgent([{ calls: commands.map(shell) }, 'Checked.']);
    const { child, ended } = cli.start('agent', 'keep the log');
    await vi.waitUntil(() => existsSync(join(cli.cwd, 'begun')), PATIENCE);
    child.kill(signal);
    expect((await ended).status).toBe(status);

    expect(await cli.report('--resume')).toMatchObject({ status: 'done', answer: 'Checked.' });
    expect(readFileSync(join(cli.cwd, 'log'), 'utf8')).toBe('one\ntwo\n');
    expect(resultsIn(cli.requests[1])).toEqual([
      '(no output)',
      expect.stringContaining('effect is unknown'),
      expect.stringContaining('Not done'),
    ]);
  });

  test('after an outage sends what it would have sent', async () => {
    const cli = await newAgent([write('a.txt'), OUTAGE, OUTAGE, OUTAGE, 'Written.']);
    const { status, stderr } = await cli.agent('write a greeting');
    expect(status).toBe(1);
    const [, id] = /HTTP 503.*--resume (\w+)/s.exec(stderr);
    expect(await cli.report('--resume', id)).toMatchObject({ session: id, answer: 'Written.' });
    expect(cli.requests[4].body).toEqual(cli.requests[1].body);
  });

  test.each(['drop', 'end'])('is not needed for a reply that broke off (%s)', async (cut) => {
    const cli = await newAgent([{ text: 'Half a sent', cut }, 'Whole.']);
    const { status, stdout, stderr } = await cli.agent('answer');
    expect([status, stdout.split('\n').at(-2)]).toEqual([0, 'Whole.']);
    expect(stderr).toContain('Asking again');
    expect(cli.requests[1].body).toEqual(cli.requests[0].body);
    expect(cli.run('agent', '--log').stdout).not.toContain('Half');
  });

  test('is offered when a reply has broken off three times', async () => {
    const cli = await newAgent([{ text: 'Half a sent', cut: 'end' }]);
    expect((await cli.agent('answer')).stderr).toMatch(/Asking again.*Asking again.*To go on/s);
    expect(cli.requests).toHaveLength(3);
  });

  test('what is finished asks the model nothing, unless there is a further task', async () => {
    const cli = await newAgent(['Red.', 'Blue.']);
    const { session } = await cli.report('name a colour');
    expect(await cli.report('--resume')).toMatchObject({ session, answer: 'Red.', steps: 0 });
    expect((await cli.agent('--resume')).stdout).toBe('Red.\n');
    expect(await cli.report('another', '--resume')).toMatchObject({ session, answer: 'Blue.' });
    expect(cli.requests[1].text).toMatch(/name a colour.*Red\..*another/);
  });

  test('is refused while the session runs, and not once its process is dead', async () => {
    const cli = await newAgent([{ silent: true }, 'Here.']);
    const { child, ended } = cli.start('agent', 'wait');
    await vi.waitUntil(() => cli.requests.length === 1, PATIENCE);
    expect((await cli.agent('--resume')).stderr).toContain('is running already');
    child.kill('SIGKILL');
    await ended;
    expect((await cli.report('--resume')).answer).toBe('Here.');
  });

  test('names a session that is not there, and moves none to another folder', async () => {
    const cli = await newAgent(['Hello.']);
    const { session } = await cli.report('greet me');
    expect((await cli.agent('--resume', '../..')).stderr).toContain('no session "../.."');
    expect((await cli.agent('--resume', '--cwd', scratch())).stderr).toContain('no session in');
    expect((await cli.agent('--resume', session, '--cwd', scratch())).stderr).toContain('be moved');
  });
});

async function libraryWith(replies, options = {}) {
  const { env, requests } = await serveModel(replies);
  const wonted = await openHome({ env: { ...process.env, ...env }, ...options });
  return { wonted, requests, cwd: realpathSync(scratch()) };
}

async function episodesOf(library) {
  const { episodes } = await library.exportAll();
  return episodes.map(({ body }) => JSON.parse(body)).sort((a, b) => a.position - b.position);
}

describe('as episodes', () => {
  test('each task has its work, and the next one is its verdict', async () => {
    const outside = join(scratch(), 'b.txt');
    const { wonted, cwd } = await libraryWith([write('a.txt'), write(outside), 'Done.', 'Glad.']);
    const chat = await wonted.chat({ cwd });
    await chat.send('write a greeting');
    await chat.send('perfect, thanks');
    await chat.close();
    expect(await episodesOf(wonted)).toMatchObject([
      {
        request: 'write a greeting',
        calls: [
          { actions: [{ kind: 'create', path: 'a.txt' }], status: 'ok' },
          { status: 'blocked' },
        ],
        reply: 'Done.',
        outcome: 'accepted',
        tokens: 84,
      },
      { request: 'perfect, thanks', outcome: 'silent' },
    ]);
  });

  test.skipIf(lacksSandbox)('learn finds what the agent does again and again', async () => {
    let day = 1;
    const now = () => new Date(Date.UTC(2026, 2, day));
    const steps = ['bash pack.sh --small', 'bash publish.sh --to staging'];
    const reply = (request) =>
      resultsIn(request).length ? 'Packed.' : { calls: steps.map(shell) };
    const { wonted, cwd } = await libraryWith([reply], { now });
    writeFiles(cwd, { 'pack.sh': 'echo packed', 'publish.sh': 'echo published' });
    for (; day <= 6; day++) await wonted.agent('ship the site', { cwd });
    await wonted.learn({ paths: [scratch()] });
    const [skill] = await wonted.list();
    expect(skill).toMatchObject({ kind: 'routine', state: 'active' });
    expect(textOf(skill)).toContain('publish.sh --to staging');
  });

  test('a skill that was read guides that task and the later ones', async () => {
    const replies = ['Hello.', call('read_skill', { name: 'tidy' }), 'Tidied.', 'Tidied again.'];
    const { wonted, cwd } = await libraryWith(replies);
    await wonted.add([skillTree({ tidy: 'Tidies a desk.' })]);
    await wonted.agent('greet me', { cwd });
    for (const task of ['tidy my desk', 'and hers'])
      await wonted.agent(task, { cwd, resume: true });
    const guides = (await episodesOf(wonted)).map(({ guidedBy }) => guidedBy);
    expect(guides).toEqual([[], ['tidy'], ['tidy']]);
  });
});

describe('erasing', () => {
  const TASK = 'count the marmalade';

  test.each([
    ['session', ({ session }) => ({ session })],
    ['project', ({ cwd }) => ({ project: cwd })],
    ['day', () => ({ before: '2999-01-01' })],
  ])('forget reaches an unfinished session by its %s', async (_, selection) => {
    const { wonted, cwd } = await libraryWith([write('a.txt')]);
    const { session } = await wonted.agent(TASK, { cwd, limits: { steps: 1 } });
    await wonted.forget({ before: '2001-01-01' });
    expect(holdsText(wonted.home, TASK)).toBe(true);
    expect((await wonted.forget(selection({ session, cwd }))).conversations).toBe(1);
    expect(holdsText(wonted.home, TASK)).toBe(false);
  });

  test("a user's sessions are theirs alone, are exported, and end with retention", async () => {
    let now = new Date('2026-01-01');
    const { wonted, cwd } = await libraryWith([write('a.txt')], { now: () => now });
    const hers = wonted.forUser('hers');
    await hers.agent(TASK, { cwd, limits: { steps: 1 } });
    expect(await wonted.sessions()).toEqual([]);
    expect(JSON.stringify((await hers.exportAll()).sessions)).toContain('Wrote a.txt.');

    await wonted.learn({ paths: [scratch()] });
    expect(await hers.sessions()).toHaveLength(1);
    for (now of [new Date('2029-01-01'), new Date('2029-01-08')]) {
      await wonted.learn({ paths: [scratch()] });
    }
    expect(holdsText(wonted.home, TASK)).toBe(false);
  });

  test.each(['{"id": "a', 'null', '{}'])(
    'a record of %s is named, and stops nothing',
    async (text) => {
      const { wonted, cwd } = await libraryWith(['Twelve.']);
      const { session } = await wonted.agent(TASK, { cwd });
      writeFiles(wonted.home, { [`sessions/${session}/session.json`]: text });

      const other = await wonted.agent('greet me', { cwd });
      const { problems } = await wonted.learn({ paths: [scratch()] });
      expect(problems).toContainEqual(
        expect.objectContaining({ cause: expect.stringContaining(session) }),
      );
      await expect(wonted.agent('', { resume: session })).rejects.toThrow(/Cannot read.*Mend it/s);
      expect((await wonted.forget({ session: other.session })).conversations).toBe(1);
      await wonted.forget({ project: cwd });
      expect(holdsText(wonted.home, TASK)).toBe(false);
    },
  );

  test('the session of an excluded project goes after kill -9, and not before', async () => {
    const cli = await newAgent([{ silent: true }]);
    cli.json('config', 'exclude', basename(cli.cwd));
    const { child, ended } = cli.start('agent', TASK);
    await vi.waitUntil(() => cli.requests.length === 1, PATIENCE);
    cli.json('learn', scratch());
    expect(holdsText(cli.env.WONTED_HOME, TASK)).toBe(true);
    child.kill('SIGKILL');
    await ended;
    cli.json('learn', scratch());
    expect(holdsText(cli.env.WONTED_HOME, TASK)).toBe(false);
  });

  test('nothing is kept of an excluded project', async () => {
    const { wonted, cwd } = await libraryWith(['Twelve.']);
    await wonted.config.set('exclude', basename(cwd));
    expect((await wonted.agent(TASK, { cwd })).answer).toBe('Twelve.');
    expect(holdsText(wonted.home, TASK)).toBe(false);
  });
});
