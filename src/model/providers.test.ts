import { streamText } from 'ai';
import { describe, expect, test } from 'vitest';
import * as z from 'zod/mini';
import { modelIn } from '../../test/support/model.ts';
import { serveModel } from '../../test/support/model-server.ts';
import { USED, WIRES } from '../../test/support/model-wires.ts';

const QUESTION = { instructions: 'Be brief.', prompt: 'Name a colour.' };
const FREE = { input: 0, output: 0 };

describe.each(Object.keys(WIRES))('%s', (provider) => {
  async function served(...replies) {
    const server = await serveModel(replies, provider);
    return { ...server, ...(await modelIn(server.env)) };
  }

  async function streamed(model) {
    const errors = [];
    const onError = ({ error }) => errors.push(error);
    const result = streamText({ model: await model.languageModel(), prompt: 'Go.', onError });
    let text = '';
    try {
      for await (const piece of result.textStream) text += piece;
    } catch (error) {
      errors.push(error);
    }
    return { text, errors };
  }

  test('answers with text, and its tokens are recorded', async () => {
    const { model, requests, tokens } = await served('蓝色\n');
    expect(await model.text(QUESTION)).toBe('蓝色');
    expect(requests).toMatchObject([{ key: 'the-key' }]);
    expect(requests[0].text).toMatch(/Be brief\..*Name a colour\.|Name a colour\..*Be brief\./);
    expect(await tokens()).toEqual([USED]);
  });

  test('an answer that misses the schema is sent back with its fault', async () => {
    const { model, requests } = await served('{"colour":3}', '```json\n{"colour":"red"}\n```');
    const schema = z.object({ colour: z.string(), shade: z.optional(z.string()) });
    expect(await model.object({ ...QUESTION, schema })).toEqual({ colour: 'red' });
    expect(requests[0].text).toContain('shade');
    expect(requests[1].text).toContain('expected string');
  });

  test('waits out a rate limit, which costs nothing', async () => {
    const { model, requests, tokens } = await served({ status: 429, retryAfter: 0.2 }, 'Red');
    expect(await model.text(QUESTION)).toBe('Red');
    expect(requests[1].at - requests[0].at).toBeGreaterThan(190);
    expect(await tokens()).toEqual([FREE, USED]);
  });

  test('gives up after three tries, with the cause', async () => {
    const { model, requests } = await served({ status: 429, retryAfter: 0 });
    await expect(model.text(QUESTION)).rejects.toMatchObject({
      code: 'model-failed',
      message: `${provider}:mock failed with HTTP 429: Slow down.`,
    });
    expect(requests).toHaveLength(3);
  });

  test('does not try a bad key again', async () => {
    const { model, requests } = await served({ status: 401, text: 'Unknown key.' });
    await expect(model.text(QUESTION)).rejects.toThrow('HTTP 401: Unknown key.');
    expect(requests).toHaveLength(1);
  });

  test('asks again when an answer is cut, and counts what it may have cost', async () => {
    const { model, tokens } = await served({ text: 'Blue', cut: 'drop' }, 'Red');
    expect(await model.text({ ...QUESTION, maxOutputTokens: 50 })).toBe('Red');
    expect(await tokens()).toMatchObject([{ output: 50 }, USED]);
  });

  test("streams through the SDK's model, metered in the same way", async () => {
    const { model, tokens } = await served('Red');
    expect(await streamed(model)).toEqual({ text: 'Red', errors: [] });
    expect(await tokens()).toEqual([USED]);
  });

  test.each(['drop', 'end'])('a stream that is cut (%s) is an error', async (cut) => {
    const { model, tokens } = await served({ text: 'Re', cut });
    expect((await streamed(model)).errors).not.toEqual([]);
    expect(await tokens()).toMatchObject([{ output: 8192 }]);
  });
});

test.each(['openai', 'google', 'openai-compatible'])('%s embeds masked texts', async (provider) => {
  const { model, tokens } = await modelIn((await serveModel([''], provider)).env);
  expect(await model.embed(['red', 'ada@example.org'])).toEqual([
    ['red'.length, 1],
    ['<email>'.length, 1],
  ]);
  expect((await tokens())[0].input).toBeGreaterThan(0);
});
