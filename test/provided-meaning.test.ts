import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { skillTree } from './support/cli.ts';
import { newHooks } from './support/hooks.ts';
import { openHome } from './support/library.ts';
import { serveModel } from './support/model-server.ts';
import { scratch } from './support/scratch.ts';

const SUBJECTS = [/image|photo|照片/, /letter|mail/, /invoice|bill/];
const SKILLS = { 'resize-image': 'Resize an image.', 'translate-letter': 'Translate a letter.' };
const INVOICE = { 'send-invoice': 'Send an invoice.' };

/** Noise, and a direction for each subject. With a large `offset`, all cosines are near 1. */
const model = (offset = 0) => ({
  vectorOf(text) {
    const noise = [...createHash('sha512').update(text).digest()].map((byte) => byte / 128 - 1);
    const subjects = SUBJECTS.map((subject) => (subject.test(text) ? 10 : 0));
    const own = [...subjects, ...noise];
    return [...own, ...own.map(() => offset)];
  },
});

async function newLibrary(replies = [model()], provider = 'openai-compatible', env = {}) {
  const server = await serveModel(replies, provider);
  const { WONTED_MODEL: name, ...access } = server.env;
  Object.assign(env, access, { WONTED_EMBEDDER: name });
  const wonted = await openHome({ env: { HOME: scratch(), ...env } });
  async function fired(request) {
    const { decision, matches } = await wonted.recall(request);
    return decision === 'none' ? undefined : matches[0].name;
  }
  const finding = async () =>
    (await wonted.doctor()).findings.find(({ check }) => check === 'meaning');
  const sent = () => server.requests.splice(0).flatMap(({ body }) => body.input);
  return { wonted, env, fired, finding, sent };
}

test.each([
  ['openai-compatible', 0],
  ['openai', 3],
  ['google', 1],
])('%s finds a skill by meaning, whatever the scale of its cosines', async (provider, offset) => {
  const { wonted, fired, finding } = await newLibrary([model(offset)], provider);
  await wonted.add([skillTree(SKILLS)]);

  expect(await wonted.recall('shrink my photo')).toMatchObject({
    decision: 'suggest',
    reason: expect.stringContaining('close in meaning to resize-image'),
  });
  expect(await fired('缩小照片')).toBe('resize-image');
  for (const request of ['what is the weather', "don't shrink my photo", '']) {
    expect(await fired(request)).toBeUndefined();
  }
  expect(await finding()).toMatchObject({ status: 'ok' });
});

test('only what is new is sent, and without private values', async () => {
  const { wonted, sent, fired } = await newLibrary();
  await wonted.add([skillTree(SKILLS)]);
  sent();
  await wonted.learn();
  await wonted.feedback('resize-image', 'accept', { request: 'make it smaller' });
  expect(sent()).toEqual([]);

  await wonted.add([skillTree({ 'send-invoice': 'Send an invoice to ada@shop.org.' })]);
  expect(await fired(`the bill for ada@shop.org, token ghp_${'a1B2'.repeat(9)}`)).toBeDefined();
  const texts = sent();
  expect(texts).toEqual([expect.stringContaining('invoice'), expect.stringContaining('bill')]);
  expect(texts.join()).not.toMatch(/ada@|a1B2/);
});

test.each([{ status: 401 }, { silent: true }])('words answer through %o', async (outage) => {
  const replies = [model()];
  const { wonted, fired, finding } = await newLibrary(replies);
  await wonted.config.set('model-timeout', '2');
  await wonted.add([skillTree(SKILLS)]);

  replies[0] = outage;
  const { added, problems } = await wonted.add([skillTree(INVOICE)]);
  expect([added.length, problems[0].cause]).toEqual([1, expect.stringContaining('cannot embed')]);
  expect(await fired('send an invoice')).toBe('send-invoice');
  expect(await finding()).toMatchObject({ status: 'fault', next: 'Run: wonted learn' });

  replies[0] = model();
  expect((await wonted.learn()).problems).toEqual([]);
  expect(await fired('the bill')).toBe('send-invoice');
});

test('past the daily cap nothing is sent, and nothing breaks', async () => {
  const { wonted, fired, sent } = await newLibrary();
  await wonted.add([skillTree(SKILLS)]);
  await wonted.config.set('daily-tokens', '1');
  sent();

  await wonted.add([skillTree(INVOICE)]);
  expect((await wonted.learn()).problems[0].cause).toMatch(/daily-tokens/);
  expect(await fired('send an invoice')).toBe('send-invoice');
  expect([await fired('shrink my photo'), sent()]).toEqual([undefined, []]);
});

test('the hook answers on words, and calls nothing', async () => {
  const { wonted, env, sent } = await newLibrary();
  await wonted.add([skillTree(SKILLS)]);
  sent();
  const { claude } = newHooks({ ...env, WONTED_HOME: wonted.home });
  expect(claude('UserPromptSubmit', { prompt: 'shrink my photo' })).toBe('');
  expect(claude('UserPromptSubmit', { prompt: 'resize an image' })).toContain('resize-image');
  await wonted.recall('last');
  expect(sent()).toEqual(['last']);
});
