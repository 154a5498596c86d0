import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startTrainer } from '../src/curator/training/python/start.ts';
import type { Trainer } from '../src/curator/training/trainer.ts';
import { CLI, newCli } from './support/cli.ts';
import { modelIn } from './support/model.ts';
import { scratch } from './support/scratch.ts';
import { lacksTorch, PYTHON, TRAINER_ENV, tinyModel, trainerPid } from './support/trainer.ts';

// Each start imports PyTorch.
vi.setConfig({ testTimeout: 180_000, hookTimeout: 180_000 });

const HELLO = { instructions: 'Be brief.', prompt: 'Hello' };
const BYE = { instructions: 'Be brief.', prompt: '再见' };
const LESSON = [
  { ...HELLO, answer: 'hi' },
  { ...BYE, answer: '好' },
];
const GREEDY = { temperature: 0, maxTokens: 20, seed: 0 };

const textsOf = (samples) => samples.map((sample) => sample.text);

test('a folder that is no adapter is refused before Python is needed', () => {
  const { status, stderr } = newCli().run('curator', 'serve', scratch());
  expect(status).toBe(1);
  expect(stderr).toContain('is not an adapter');
});

describe.skipIf(lacksTorch())('a trainer', () => {
  const adapter = join(scratch(), 'adapter');
  let model: string;
  let taught: Trainer;
  const start = (more) => startTrainer({ model, home: scratch(), env: TRAINER_ENV, ...more });

  beforeAll(async () => {
    model = tinyModel();
    taught = await start();
    for (let step = 0; step < 40; step++) await taught.imitate(LESSON, 0.005);
    await taught.save(adapter);
    return () => taught.close();
  });

  test('learns answers, and where they end', async () => {
    expect(textsOf(await taught.sample([HELLO, BYE, HELLO], GREEDY))).toEqual(['hi', '好', 'hi']);
  });

  test('answers calls that overlap each with its own, and goes on after a refusal', async () => {
    const prompts = [BYE, { ...HELLO, prompt: 'x'.repeat(3000) }, HELLO];
    const calls = prompts.map((prompt) => taught.sample([prompt], GREEDY).then(textsOf));
    expect(await Promise.allSettled(calls)).toMatchObject([
      { value: ['好'] },
      { reason: { code: 'bad-input', message: expect.stringContaining('prompt is too long') } },
      { value: ['hi'] },
    ]);
  });

  test('reads a text that was cut inside a character', async () => {
    const prompts = ['😀'.slice(0, 1), '\uFFFD'].map((prompt) => ({ ...HELLO, prompt }));
    const [cut, replaced] = await taught.sample(prompts, GREEDY);
    expect(cut.promptTokens).toEqual(replaced.promptTokens);
  });

  test('goes on from a save exactly, and says why when it is killed', async () => {
    async function twoSteps(trainer) {
      const samples = await trainer.sample([BYE, BYE], { ...GREEDY, temperature: 2, seed: 7 });
      const batch = samples.map((sample, index) => ({ ...sample, advantage: index - 0.25 }));
      return [samples, await trainer.update(batch, 0.01), await trainer.update(batch, 0.01)];
    }
    const unbroken = await twoSteps(taught);
    expect(unbroken[2].loss).toBeLessThan(unbroken[1].loss);
    await taught.close();

    const resumed = await start({ adapter });
    onTestFinished(() => resumed.close());
    expect(await twoSteps(resumed)).toEqual(unbroken);

    process.kill(trainerPid(), 'SIGKILL');
    await expect(resumed.imitate(LESSON, 0.01)).rejects.toThrow(/trainer stopped.*SIGKILL/);
    await expect(resumed.save(adapter)).rejects.toMatchObject({ code: 'model-failed' });
  });

  test('that cannot load its model says so, without a traceback', async () => {
    const folder = scratch();
    const { message } = await start({ model: folder }).catch((error) => error);
    expect(message).toContain(`Cannot load ${folder}: `);
    expect(message).not.toContain('Traceback');
  });

  test('whose Python lacks a package says how to install it', async () => {
    const bare = scratch();
    spawnSync(PYTHON, ['-m', 'venv', '--without-pip', bare]);
    const env = { ...TRAINER_ENV, WONTED_PYTHON: join(bare, 'bin/python') };
    await expect(start({ env })).rejects.toThrow(/code 1\.\nIt lacks torch.*requirements\.txt$/);
  });

  async function serve() {
    const args = [CLI, 'curator', 'serve', adapter, '--port', '0'];
    const child = spawn(process.execPath, args, { env: newCli(TRAINER_ENV).env });
    const settings = {};
    for await (const line of createInterface({ input: child.stdout })) {
      const [, key, value] = /wonted config (\S+) (\S+)/.exec(line) ?? [];
      if (key) settings[key] = value;
      if (key !== 'curator-model') continue;
      return { child, settings, url: `${settings['model-url']}/chat/completions` };
    }
    throw new Error(await text(child.stderr));
  }

  describe('that is served', () => {
    const messages = [{ role: 'user', content: 'Hello' }];
    let server: Awaited<ReturnType<typeof serve>>;
    beforeAll(async () => {
      server = await serve();
    });
    afterAll(() => server.child.kill());

    async function statusOf(body, headers = {}) {
      const sent = request(server.url, { method: 'POST', headers });
      sent.end(typeof body === 'string' ? body : JSON.stringify({ max_tokens: 1, ...body }));
      const [response] = await once(sent, 'response');
      return response.resume().statusCode;
    }

    test("answers Wonted's own provider, set as the command says", async () => {
      const { settings } = server;
      const env = { WONTED_MODEL: settings['curator-model'] };
      const { model, tokens } = await modelIn(env, { settings });
      expect(await model.text(BYE)).toBe('好');
      expect(await tokens()).toEqual([{ input: 39, output: 4 }]);
      await expect(model.text({ ...BYE, maxOutputTokens: 2 })).rejects.toThrow('(length)');
    });

    test.each([
      [
        'text in parts',
        200,
        { messages: [{ role: 'user', content: [{ type: 'text', text: 'a' }] }] },
      ],
      ['no JSON', 400, '{'],
      ['no message', 400, { messages: [] }],
      ['an earlier reply', 400, { messages: [...messages, { role: 'assistant', content: 'a' }] }],
      ['streaming', 400, { messages, stream: true }],
      ['tools', 400, { messages, tools: [{ type: 'function' }] }],
      ['too long a prompt', 400, { messages: [{ role: 'user', content: 'x'.repeat(3000) }] }],
    ])('answers %s with %i', async (_, status, body) => {
      expect(await statusOf(body)).toBe(status);
    });

    test('refuses a huge body unread, and answers the next request', async () => {
      expect(await statusOf('{', { 'content-length': 2 ** 20 + 1 })).toBe(413);
      expect(await statusOf({ messages })).toBe(200);
    });

    test.each([{ host: 'example.com' }, { origin: 'http://example.com' }, { origin: 'null' }])(
      'refuses a page that sends %j',
      async (headers) => expect(await statusOf({ messages }, headers)).toBe(403),
    );

    test('ends with an error when its Python has died', async () => {
      process.kill(trainerPid(server.child.pid), 'SIGKILL');
      const exited = once(server.child, 'exit');
      expect(await statusOf({ messages })).toBe(500);
      expect(await exited).toEqual([1, null]);
    });
  });

  test('does not outlive a parent that is killed', async () => {
    const { child } = await serve();
    const pid = String(trainerPid(child.pid));
    const state = () => spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout;
    expect(state()).toMatch(/^\s*[RSI]/);
    child.kill('SIGKILL');
    await expect.poll(state, { timeout: 30_000 }).toMatch(/^(Z|$)/);
  });
});
