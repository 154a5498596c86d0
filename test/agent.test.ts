import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, newAgent, resultsIn } from './support/agent.ts';
import { lacks, newCli } from './support/cli.ts';
import { holdsText, writeFiles } from './support/library.ts';
import { WIRES } from './support/model-wires.ts';
import { scratch } from './support/scratch.ts';

const write = (path, content = 'Hello.') => call('write_file', { path, content });
const read = (path) => call('read_file', { path });
const textIn = ({ cwd }, path) => readFileSync(join(cwd, path), 'utf8');

describe('a task', () => {
  test.each(Object.keys(WIRES))('is done with the tools that %s calls', async (provider) => {
    const cli = await newAgent([write('a.txt'), 'It is written.'], { provider });
    expect(await cli.report('write a greeting')).toMatchObject({
      status: 'done',
      answer: 'It is written.',
      steps: 2,
      tokens: 56,
    });
    expect(textIn(cli, 'a.txt')).toBe('Hello.');
    expect(cli.requests[1].text).toContain('Wrote a.txt.');
  });

  test("prints the model's words without terminal codes, and its calls beside them", async () => {
    const cli = await newAgent([read('\u001b[2Jgone'), 'No\u001b]0;title\u0007 file.\u001b[2J']);
    const { status, stdout, stderr } = await cli.agent('read it');
    expect({ status, stdout }).toEqual({ status: 0, stdout: 'No]0;title file.\n' });
    expect(stderr).toMatch(/read_file.*\n.*failed: There is no gone/);
    expect(stderr).not.toContain('\u001b');
  });

  test('takes every kind of failure as a result, and goes on', async () => {
    const calls = [
      { tool: 'teleport', input: {} },
      { tool: 'read_file', input: '{"path": "a' },
      { tool: 'read_file', input: { path: 3 } },
      { tool: 'read_file', input: { path: 'absent' } },
    ];
    const cli = await newAgent([{ calls }, 'I cannot.']);
    expect((await cli.report('try')).status).toBe('done');
    expect(resultsIn(cli.requests[1])).toEqual([
      expect.stringMatching(/no tool teleport.*read_file/),
      expect.stringContaining('no valid JSON'),
      expect.stringContaining('expected string'),
      'There is no absent.',
    ]);
  });

  test('sends the same start at every step, and marks it for the cache', async () => {
    const cli = await newAgent([write('a'), write('b'), 'Done.'], { provider: 'anthropic' });
    await cli.report('write two files');
    const [first, , last] = cli.requests.map(({ body }) => body);
    expect([last.system, last.tools]).toEqual([first.system, first.tools]);
    const mark = { cache_control: { type: 'ephemeral' } };
    expect(last.system).toMatchObject([mark]);
    expect(last.messages.at(-1).content).toMatchObject([mark]);
    expect(cli.requests[2].text.match(/cache_control/g)).toHaveLength(2);
  });

  test('--yes approves nothing', async () => {
    const outside = join(scratch(), 'a.txt');
    const cli = await newAgent([write(outside), 'I may not.']);
    const { stderr } = await cli.agent('write it', '--yes');
    expect(stderr).toContain('a.txt · Do without it');
    expect(existsSync(outside)).toBe(false);
    expect(resultsIn(cli.requests[1])[0]).toContain('not approved');
  });

  test('neither stores nor sends a secret, and does not write its mark back', async () => {
    const secret = 'Zq7mPw2xLk9vRt4s';
    const line = `DB_PASSWORD=${secret}`;
    const cli = await newAgent([
      write('new.env', line),
      read('.env'),
      write('.env', 'DB_PASSWORD=<secret>\nPORT=1'),
      `It was ${line}`,
    ]);
    writeFiles(cli.cwd, { '.env': line });
    expect((await cli.report(`add a port after ${line}`)).answer).not.toContain(secret);
    expect([textIn(cli, '.env'), textIn(cli, 'new.env')]).toEqual([line, line]);
    expect(cli.requests.at(-1).text).not.toContain(secret);
    expect(holdsText(cli.env.WONTED_HOME, 'add a port')).toBe(true);
    expect(holdsText(cli.env.WONTED_HOME, secret)).toBe(false);
  });

  test.skipIf(process.platform === 'win32')('is kept in a private folder', async () => {
    const cli = await newAgent(['Hello.']);
    const { session } = await cli.report('greet me');
    expect(statSync(join(cli.env.WONTED_HOME, 'sessions', session)).mode & 0o777).toBe(0o700);
  });
});

describe('the model', () => {
  test.each([
    [{}, 'none is set'],
    [{ WONTED_MODEL: 'claude-code' }, 'claude-code cannot'],
  ])('with %j, the error says what to set', (variables, cause) => {
    const { run, json } = newCli(variables, scratch());
    const { status, stderr } = run('agent', 'greet me');
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`${cause}.*config agent-model`, 's'));
    expect(json('agent', '--sessions')).toEqual([]);
  });

  test('is checked by doctor, also if only the agent has one', () => {
    const { run, json } = newCli({}, scratch());
    json('config', 'agent-model', 'openai-compatible:local');
    expect(run('doctor').stdout).toMatch(/needs its server's address.*agent-model --unset/s);
  });

  test('is --model, or else agent-model, or else model', async () => {
    const cli = await newAgent(['Hello.']);
    cli.json('config', 'agent-model', 'openai-compatible:second');
    await cli.report('greet me');
    await cli.report('greet me', '--model', 'openai-compatible:third');
    expect(cli.requests.map(({ body }) => body.model)).toEqual(['second', 'third']);
  });
});

describe('a limit', () => {
  test.each([
    ['steps', '3', read('.'), 3],
    ['tokens', '50', read('.'), 2],
    ['seconds', '1', { silent: true }, 0],
  ])('on %s stops the task', async (reason, value, reply, steps) => {
    const cli = await newAgent([reply]);
    const { status, stdout, stderr } = await cli.agent('go', `--max-${reason}`, value, '--json');
    const report = JSON.parse(stdout);
    expect(report).toMatchObject({ status: 'limit', reason, steps });
    expect(status).toBe(1);
    expect(stderr).toContain(`wonted agent --resume ${report.session}`);
  });

  test('stops a model that repeats a failing call, but not one that goes on', async () => {
    const stuck = await newAgent([read('gone')]);
    expect(await stuck.report('go')).toMatchObject({ status: 'limit', reason: 'stuck', steps: 3 });

    const trying = await newAgent([...['a', 'a', 'b', 'a', 'a'].map((it) => read(it)), 'None.']);
    expect(await trying.report('go')).toMatchObject({ status: 'done', steps: 6 });
  });

  test('by default, is reached before the daily cap, and both weigh cached input', async () => {
    const prompt_tokens_details = { cached_tokens: 150_000 };
    const usage = { prompt_tokens: 170_000, completion_tokens: 5000, prompt_tokens_details };
    const cli = await newAgent([{ ...read('.'), usage }]);
    expect(await cli.report('go')).toMatchObject({
      reason: 'tokens',
      steps: 25,
      tokens: 25 * 175_000,
      cachedTokens: 25 * 150_000,
    });
  });

  test('an answer that is cut off is not done, and can be continued', async () => {
    const cli = await newAgent([{ text: 'One, two', finish: 'length' }, 'three.']);
    expect(await cli.report('count')).toMatchObject({ status: 'limit', reason: 'output' });
    expect(await cli.report('--resume')).toMatchObject({ status: 'done', answer: 'three.' });
  });

  test.each([
    [['go', '--max-steps', '0']],
    [['go', '--max-seconds', 'ten']],
    [['--resume', 'a task']],
    [[]],
  ])('%j is wrong usage', (args) => expect(newCli().run('agent', ...args).status).toBe(2));
});

describe('a long task', () => {
  const ROOM = 24_000;
  const files = { 'long.txt': 'A line of the ledger.\n'.repeat(200) };

  /** Reads the file twenty times. `refuses` may answer a request in its place. */
  async function reader(refuses = (_) => undefined) {
    let reads = 0;
    const reply = ({ body }) => {
      if (!body.tools) return 'The ledger was read.';
      return reads++ < 20 ? read('long.txt') : 'Done.';
    };
    const cli = await newAgent([(request) => refuses(request) ?? reply(request)]);
    writeFiles(cli.cwd, files);
    return cli;
  }

  test('stays within a small window, and its full history can be read', async () => {
    const cli = await reader();
    cli.json('config', 'context-window', String(ROOM));
    expect((await cli.report('read the ledger')).status).toBe('done');
    const sizes = cli.requests.map(({ text, body }) => text.length / 3 + body.max_tokens);
    expect(Math.max(...sizes)).toBeLessThan(ROOM);

    const nodes = cli.json('agent', '--log');
    const results = nodes.filter(({ kind, role }) => kind === 'message' && role === 'tool');
    expect(results.map(({ text }) => text.match(/ledger/g).length)).toEqual(Array(20).fill(200));
    expect(cli.run('agent', '--log').stdout).toMatch(/^1 user\n {2}read the ledger.*summary of/s);
  });

  test('is compressed when the provider says that it is too long', async () => {
    const refusal = { status: 400, text: "This model's maximum context length is 24000 tokens." };
    const cli = await reader(({ text }) => (text.length > ROOM * 3 ? refusal : undefined));
    const { status, stderr } = await cli.agent('read the ledger');
    expect(status).toBe(0);
    expect(stderr).toContain('Compressed the conversation');
  });

  test('says so when the tools alone fill the context', async () => {
    const { stderr } = await (await newAgent(['Hello.'])).agent('go', '--context-tokens', '100');
    expect(stderr).toMatch(/tools alone take \d{4} tokens, and the context has 100\./);
  });

  test('ends with an error when the provider takes nothing at all', async () => {
    const cli = await newAgent([{ status: 400, text: 'prompt is too long' }]);
    const { status, stderr } = await cli.agent('go');
    expect(status).toBe(1);
    expect(stderr).toContain('larger window');
  });
});

describe.skipIf(lacks('script', '--version'))('at a terminal (script, of util-linux)', () => {
  const [CONTROL_C, CONTROL_D] = ['\u0003', '\u0004'];

  const colourOrSilence = ({ text }) => (text.includes('another') ? 'Blue.' : { silent: true });

  test('tasks share a session, Ctrl-C stops one, and Ctrl-D leaves', async () => {
    const cli = await newAgent(['Red.', read('.'), colourOrSilence]);
    const { status, screen } = await cli.atTerminal(
      ['agent'],
      [
        ['> ', 'name a colour\r'],
        ['> ', 'look around\r'],
        ['read_file', CONTROL_C],
        ['> ', 'another colour\r'],
        ['> ', CONTROL_D],
      ],
    );
    expect(status).toBe(0);
    expect(screen).toMatch(/Red\..*interrupted.*Blue\..*To come back/s);
    expect(cli.requests.at(-1).text).toMatch(/name a colour.*Red\..*look around.*another colour/);
    expect(cli.json('agent', '--sessions')).toHaveLength(1);
  });

  test('an approval hides no character, and is withdrawn when the time is up', async () => {
    const command = 'echo \u001b[;rm notes';
    const cli = await newAgent([write(join(scratch(), command))]);
    const { screen } = await cli.atTerminal(['agent', 'write it', '--max-seconds', '3']);
    expect(screen).toMatch(/echo \\u\{1b\}\[;rm notes.*limit on seconds/s);
  });

  test.each([
    ['y', true],
    ['\r', false],
    [CONTROL_C, false],
  ])('an approval shows the real target, and %j makes it %s', async (key, isWritten) => {
    const outside = join(scratch(), 'a.txt');
    const cli = await newAgent([write(outside), 'That is all.']);
    const { screen } = await cli.atTerminal(['agent', 'write it'], [['Allow it', key]]);
    expect(screen).toContain(`│ write ${outside}`);
    expect(existsSync(outside)).toBe(isWritten);
    expect(screen.includes('interrupted')).toBe(key === CONTROL_C);
  });
});
