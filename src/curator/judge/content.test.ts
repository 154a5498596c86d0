import { describe, expect, test } from 'vitest';
import { modelIn } from '../../../test/support/model.ts';
import { serveModel } from '../../../test/support/model-server.ts';
import { judgeContent } from './content.ts';

const caseOf = (request, order, tools, success = true) => ({
  recalled: [],
  judgement: { success, reason: 'So it went.', by: 'verifier' },
  episode: {
    request,
    calls: tools.map((name) => ({
      actions: [{ kind: 'tool', name, args: { order } }],
      status: 'ok',
      output: 'ok',
    })),
  },
});

const CASES = [
  caseOf('refund order AB-71', 'AB-71', ['find_order', 'refund_order']),
  caseOf('please refund CD-20', 'CD-20', ['delete_order'], false),
];
const STEPS = '1. Call `find_order`.\n2. Call `refund_order`.\n';
const WHEN_NOT = '## When not to use it\n\n- For an exchange.\n';
const skill = (text, description = 'Refunds a purchase.') => ({ name: 'repay', description, text });
const FULL = { abstract: 1, reusable: 1, actionable: 1, faithful: 1 };

describe('without a model, the points are counted', () => {
  test.each([
    ['a good skill', skill(STEPS + WHEN_NOT), { score: 1 }],
    [
      'a copied value',
      skill(`${STEPS}As for AB-71.\n${WHEN_NOT}`),
      { abstract: 0.5, score: 0.875 },
    ],
    ['no when-not', skill(STEPS), { reusable: 0.5, score: 0.875 }],
    ['a stray description', skill(STEPS + WHEN_NOT, 'Bakes.'), { reusable: 0.5, score: 0.875 }],
    ['a missing step', skill(`1. find_order\n${WHEN_NOT}`), { actionable: 0.5, score: 0.875 }],
    [
      'made-up steps, which repeating a true one does not hide',
      skill(`${STEPS}${STEPS}3. Call \`fax_order\`.\n4. Pray.\n${WHEN_NOT}`),
      { faithful: 0.5, score: 0.875 },
    ],
    ['form alone', skill(`1. Be careful.\n${WHEN_NOT}`), { actionable: 0, faithful: 0, score: 0 }],
  ])('%s', async (_, written, expected) => {
    expect(await judgeContent([written], CASES)).toEqual({ ...FULL, ...expected });
  });

  test('in Chinese too', async () => {
    const cases = [caseOf('给王芳的订单退款', '王芳', ['find_order', 'refund_order'])];
    const text = '1、调用find_order。\n2、调用refund_order。\n\n不适用于换货。';
    expect(await judgeContent([skill(text, '为订单退款')], cases)).toMatchObject({ score: 1 });
    const copied = await judgeContent([skill(text, '为王芳的订单退款')], cases);
    expect(copied.abstract).toBe(0.5);
  });
});

test('a model marks the skills against the work, and is not asked about none', async () => {
  const marks = { abstract: 4, reusable: 2, actionable: 3, faithful: 1 };
  const replies = [{ ...marks, faithful: 99 }, marks].map((it) => JSON.stringify(it));
  const { env, requests } = await serveModel(replies);
  const { model } = await modelIn(env);

  expect(await judgeContent([], CASES, { model })).toMatchObject({ score: 0 });
  expect(requests).toEqual([]);
  const found = await judgeContent([skill(STEPS)], CASES, { model });
  expect(found).toMatchObject({ score: 0.625, faithful: 0.25 });
  expect(requests[0].text).toMatch(/> refund order AB-71.*> 1\. Call/);
});
