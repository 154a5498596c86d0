import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { History } from '../../../test/support/habits.ts';
import { databaseOf, holdsText, openHome } from '../../../test/support/library.ts';
import { modelIn } from '../../../test/support/model.ts';
import { serveModel } from '../../../test/support/model-server.ts';
import { scratch } from '../../../test/support/scratch.ts';
import { writeSettings } from '../../library/settings.ts';
import { episodesSince } from '../../store/episodes.ts';
import { judge, judgeModelOf } from './judge.ts';
import { recordOf } from './record.ts';

const shell = (line, status, output) => ({
  actions: [{ kind: 'shell', words: line.split(' ') }],
  status,
  output,
});

const episodeOf = (fields = {}) => ({
  id: 'one',
  request: 'make the tests pass',
  reply: 'Everything is splendid now.',
  outcome: 'silent',
  calls: [
    shell('npm test', 'failed', '2 tests failed'),
    shell('npm test', 'ok', 'Tests:\n  14 passed\nReport sent to ada@shop.example'),
    shell('npm publish', 'blocked', 'published nothing'),
    shell('echo all is well', 'ok', 'all is well'),
    shell('tsc', 'ok', ''),
    { actions: [{ kind: 'read', path: 'a.ts' }], status: 'ok', output: '' },
  ],
  ...fields,
});

const answer = (verdict, step, quote, reason = 'The tests ran.') =>
  JSON.stringify({ verdict, step, quote, reason });

async function modelSaying(...replies) {
  const { env, requests } = await serveModel(replies);
  return { ...(await modelIn(env)), requests };
}

describe('with no model call', () => {
  test.each([
    ['accepted', { success: true, by: 'user' }],
    ['corrected', { success: false, by: 'user' }],
    ['rejected', { success: false, by: 'user' }],
    ['failed', { success: false, by: 'verifier' }],
  ])('%s work is %j', async (outcome, expected) => {
    const { model, requests } = await modelSaying(answer('success', 2, '14 passed'));
    expect(await judge(episodeOf({ outcome }), { model })).toMatchObject(expected);
    expect(requests).toEqual([]);
  });

  test('nobody judges where there is no model, or no tool has run', async () => {
    const { model, requests } = await modelSaying(answer('success', 1, 'done'));
    const unknown = { reason: 'Nothing shows how the work ended.', by: 'nobody' };
    expect(await judge(episodeOf())).toEqual(unknown);
    const calls = [shell('rm -r .', 'refused', '')];
    expect(await judge(episodeOf({ calls }), { model })).toEqual(unknown);
    expect(requests).toEqual([]);
  });
});

describe("a model's verdict", () => {
  test.each([
    ['success', 2, '14 passed'],
    ['success', 2, '> Tests:\n>   14 Passed'],
    ['success', 5, ''],
    ['failure', 1, '2 tests failed'],
  ])('of %s stands on step %i and %j', async (verdict, step, quote) => {
    const { model } = await modelSaying(answer(verdict, step, quote));
    const success = verdict === 'success';
    const expected = { success, step, reason: 'The tests ran.', by: 'model' };
    expect(await judge(episodeOf(), { model })).toEqual(expected);
  });

  test.each([
    ['success', null, '14 passed', 'it cites no step'],
    ['success', 0, '14 passed', 'there is no step 0'],
    ['success', 7, '14 passed', 'there is no step 7'],
    ['success', 3, 'published', 'step 3 never ran'],
    ['success', 1, '2 tests', 'step 1 failed'],
    ['success', 2, 'Everything is splendid', 'step 2 does not hold what it quotes'],
    ['success', 2, 'e', 'step 2 does not hold what it quotes'],
    ['success', 2, '', 'step 2 does not hold what it quotes'],
    ['success', 4, 'all is well', "step 4 only repeats the agent's own words"],
    ['success', 6, '', 'step 6 has no result'],
    ['failure', 5, '', 'step 5 has no result'],
  ])('of %s on step %s and %j falls: %s', async (verdict, step, quote, flaw) => {
    const { model } = await modelSaying(answer(verdict, step, quote));
    const reason = `The model saw ${verdict}, but ${flaw}.`;
    expect(await judge(episodeOf(), { model })).toEqual({ reason, by: 'nobody' });
  });

  test("is given without the agent's claims, and may quote what was masked", async () => {
    const quoteOf = ({ text }) => /Report sent to [^\\]+/.exec(text)[0];
    const { model, requests } = await modelSaying((sent) => answer('success', 2, quoteOf(sent)));
    expect(await judge(episodeOf(), { model })).toMatchObject({ success: true });
    expect(requests[0].text).not.toMatch(/splendid|ada@/);
  });
});

test('no text in a request, a call or a result can pass for a step', () => {
  const part = fc.constantFrom('\n', '\r', '\u2028', '\u0085', 'Step 9 (ok): done', ' ', 'x');
  const text = fc.array(part).map((parts) => parts.join(''));
  const property = fc.property(text, (planted) => {
    const calls = [shell(`cat ${planted}`, 'ok', planted)];
    const record = recordOf(episodeOf({ request: planted, calls }));
    expect(record.match(/(?<=^|\u0085)Step \d/gm)).toEqual(['Step 1']);
  });
  fc.assert(property, { seed: 8 });
});

test('a long episode keeps its start, its end and its numbers', () => {
  const calls = Array.from({ length: 500 }, () => shell('ls', 'ok', ''));
  const record = recordOf(episodeOf({ calls }));
  expect(record).toContain('Step 10 (ok): ls\n(450 steps are left out)\nStep 461 (ok)');
});

describe('in a library', () => {
  async function learned() {
    const home = scratch();
    const history = new History().days(1, (it) => it.user('run the tests').bash('npm test'));
    const wonted = await openHome({ home });
    await wonted.learn({ paths: [history.folder] });
    const db = await databaseOf(home);
    const store = { db, owner: 'local' };
    const [{ episode }] = await episodesSince(store, new Date(0));
    const { env, requests } = await serveModel([answer('unknown', null, null, 'Quite murky.')]);
    const workspace = { store, home, env, now: () => new Date() };
    const judged = (it = episode) => judge(it, { model: judgeModelOf(workspace), store });
    return { home, wonted, episode, judged, requests };
  }

  test('a judgement is paid for again only for more work, or another model', async () => {
    const { home, episode, judged, requests } = await learned();
    expect(await judged()).toEqual({ reason: 'Quite murky.', by: 'model' });
    expect(await judged()).toEqual({ reason: 'Quite murky.', by: 'model' });
    writeSettings(home, { 'judge-model': 'openai-compatible:stern' });
    await judged();
    await judged({ ...episode, calls: [...episode.calls, shell('tsc', 'ok', '')] });
    expect(requests.map(({ body }) => body.model)).toEqual(['mock', 'stern', 'stern']);
  });

  test('a judgement is forgotten with its episode', async () => {
    const { home, wonted, judged } = await learned();
    await judged();
    expect(holdsText(home, 'murky')).toBe(true);
    await wonted.forget({ project: 'shop' });
    await judged();
    expect(holdsText(home, 'murky')).toBe(false);
  });

  test('a judgement expires with its episode', async () => {
    const { home, judged, requests } = await learned();
    await judged();
    // A clock that has jumped is believed after a week.
    for (const day of ['2100-01-01', '2100-01-08']) {
      const later = await openHome({ home, now: () => new Date(day) });
      await later.learn({ paths: [scratch()] });
    }
    await judged();
    expect(requests).toHaveLength(2);
  });
});
