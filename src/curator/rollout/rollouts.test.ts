import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { logOf, newUser, recording } from '../../../test/support/rollouts.ts';
import { scratch } from '../../../test/support/scratch.ts';
import { loadSkills } from '../../store/skills.ts';
import { readCalls, writeCalls } from '../calls.ts';
import { noSkills, theMiner } from './baselines.ts';
import { difference, evaluate } from './evaluate.ts';
import { groupsOf } from './groups.ts';
import { recordedExecutor } from './recorded.ts';
import { policyCurator, rollOut } from './rollouts.ts';
import { demonstrations } from './warm-start.ts';

const STEPS = ['find_order', 'refund_order', 'send_receipt'];
const ITEMS = ['kettle', 'lamp', 'rug', 'vase', 'clock', 'chair', 'towel', 'mirror'];
const NO_CHANGE = writeCalls([{ call: 'no_change' }]);
const SKILL = { call: 'skill_insert', name: 'refund', description: 'Refund an order' };
const insert = (steps, words) => writeCalls([{ ...SKILL, steps, ...words }]);

async function refunds(size) {
  const hidden = (at) => ({ label: 'zebra', group: `zebra-${at}`, meta: { gold: 'zebra' } });
  const lines = ITEMS.map((item, at) => recording(`Refund the ${item} order`, STEPS, hidden(at)));
  const executor = recordedExecutor(logOf(lines));
  const groups = groupsOf(executor.tasks, { size, seed: 1 });
  return { stage: { user: await newUser(), executor }, groups };
}

/** The rollouts take these replies in turn, and each gives its own at every task. */
const saying = (...texts) =>
  policyCurator(async (prompts) => prompts.map((_, at) => ({ text: texts[at % texts.length] })));

test('rewards the rollout whose skill serves the later tasks', async () => {
  const { stage, groups } = await refunds(4);
  const curator = saying(insert(STEPS), insert(['send_receipt']), NO_CHANGE);
  const [good, poor, idle] = await rollOut(stage, groups.slice(0, 1), curator, { rollouts: 3 });

  expect(good.successes).toEqual([false, true, true, true]);
  expect(poor.successes).toEqual([false, false, false, false]);
  expect(idle.reward).toEqual({ task: 0, calls: 1, content: 0, compact: 1, total: 1.05 });
  expect(good.reward.content).toBeGreaterThan(0);
  expect(good.reward.compact).toBeLessThan(1);
  const mean = (good.reward.total + poor.reward.total + 1.05) / 3;
  expect(good.advantage).toBeCloseTo(good.reward.total - mean, 12);
});

/** The rewards of these second replies, each after the same first insert. */
async function rewardsAfter(...texts) {
  const { stage, groups } = await refunds(3);
  const turns = [saying(insert(STEPS)), saying(...texts)];
  const curator = (batch) => turns.shift()(batch);
  const rollouts = await rollOut(stage, groups.slice(0, 1), curator, { rollouts: texts.length });
  return rollouts.map(({ reward }) => reward);
}

test('an insert earns no more in other words than in the same', async () => {
  const reworded = insert(STEPS, { description: 'Refund any order' });
  const renamed = insert(STEPS, { name: 'pay-back', description: 'Pay an order back' });
  const [same, ...others] = await rewardsAfter(insert(STEPS), reworded, renamed);
  expect(others).toEqual([same, same]);
});

test.each([
  ['a copy under another name', { name: 'pay-back', description: 'Pay an order back' }],
  ['a new description', { call: 'skill_update', description: 'Refund one such order' }],
  ['an idle lesson', { call: 'skill_update', lessons: ['Refund the order with care.'] }],
])('%s earns no more than to change nothing', async (_, words) => {
  const [busy, idle] = await rewardsAfter(insert(STEPS, words), NO_CHANGE);
  expect(busy.total).toBeLessThanOrEqual(idle.total);
});

test('a renamed skill serves on under its new name', async () => {
  const { stage, groups } = await refunds(4);
  const rename = writeCalls([{ call: 'skill_update', name: 'refund', rename: 'pay-back' }]);
  const turns = [insert(STEPS), rename, NO_CHANGE];
  const curator = policyCurator(async () => [{ text: turns.shift() }]);
  const [{ reward, curations }] = await rollOut(stage, groups.slice(0, 1), curator, {
    rollouts: 1,
  });
  expect(reward).toMatchObject({ task: 1, calls: 1 });
  expect(curations[2].prompt.prompt).toContain('Skill pay-back');
});

test('asks for one batch after each task but the last, and hides the labels', async () => {
  const { stage, groups } = await refunds(3);
  const batches = [];
  const curator = policyCurator(async (prompts) => {
    batches.push(prompts.map(({ prompt }) => prompt));
    return prompts.map(() => ({ text: insert(STEPS) }));
  });
  const rollouts = await rollOut(stage, groups, curator, { rollouts: 2 });

  // Eight tasks make groups of 3, 3 and 2.
  expect(batches.map((batch) => batch.length)).toEqual([6, 4]);
  expect(batches[0].join()).not.toContain('Refund an order');
  for (const prompt of batches[1]) expect(prompt).toContain('Refund an order');
  expect(batches.join()).not.toContain('zebra');
  expect(rollouts.map(({ group }) => group)).toEqual(groups.flatMap((group) => [group, group]));
});

test.each([
  ['nothing', ''],
  ['prose', 'I would add a skill.'],
  ['half a call', insert(STEPS).slice(0, -9)],
  ['an unknown call', '{"call":"skill_merge","name":"refund"}'],
  ['an update of no skill', '{"call":"skill_update","name":"refund","steps":["find_order"]}'],
  ['a step that nobody took', insert([...STEPS, 'close_account'])],
])('gives no credit for %s, and changes nothing', async (_, text) => {
  const { stage, groups } = await refunds(2);
  const [{ reward }] = await rollOut(stage, groups.slice(0, 1), saying(text), { rollouts: 1 });
  expect(reward).toEqual({ task: 0, calls: 0, content: 0, compact: 1, total: 0.05 });
});

test("leaves no file behind and none in the user's home, also when the policy dies", async () => {
  const { stage, groups } = await refunds(4);
  const [temporary, before] = [scratch(), readdirSync(stage.user.home)];
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temporary);
  onTestFinished(() => void vi.unstubAllEnvs());

  const seen = [];
  const dying = policyCurator(async (prompts) => {
    if (seen.push(readdirSync(temporary)) > 1) throw new Error('out of memory');
    return prompts.map(() => ({ text: insert(STEPS) }));
  });
  await expect(rollOut(stage, groups, dying, { rollouts: 2 })).rejects.toThrow('out of memory');
  expect(seen[1]).toHaveLength(1);
  expect(readdirSync(temporary)).toEqual([]);
  expect(readdirSync(stage.user.home)).toEqual(before);
  expect(await loadSkills(stage.user.store)).toEqual([]);
});

test('the miner serves a group from its fourth task on', async () => {
  const { stage, groups } = await refunds(8);
  const [{ successes, reward }] = await rollOut(stage, groups, theMiner, { rollouts: 1 });
  expect(successes.map(Number)).toEqual([0, 0, 0, 1, 1, 1, 1, 1]);
  expect(reward.calls).toBe(1);
});

test('demonstrates an insert at once, and then no change', async () => {
  const { stage, groups } = await refunds(4);
  const calls = (await demonstrations(stage, groups)).flatMap(({ answer }) => readCalls(answer));
  const inAGroup = [
    { call: 'skill_insert', steps: STEPS },
    ...readCalls(`${NO_CHANGE}${NO_CHANGE}`),
  ];
  expect(calls).toMatchObject([...inAGroup, ...inAGroup]);
});

test('demonstrates an update where a later task takes a step that the skill lacks', async () => {
  const lines = ITEMS.map((item, at) =>
    recording(`Refund the ${item} order`, STEPS.slice(at === 0 ? 1 : 0), { label: 'refunds' }),
  );
  const executor = recordedExecutor(logOf(lines));
  const groups = groupsOf(executor.tasks, { size: 8, seed: 1 });
  const [first, second] = await demonstrations({ user: await newUser(), executor }, groups);
  expect(readCalls(first.answer)).toMatchObject([{ call: 'skill_insert', steps: STEPS.slice(1) }]);
  expect(readCalls(second.answer)).toMatchObject([{ call: 'skill_update', steps: STEPS }]);
});

test('compares two curators group by group', async () => {
  const { stage, groups } = await refunds(2);
  const none = await evaluate(stage, groups, noSkills);
  const half = await evaluate(stage, groups, saying(insert(STEPS), NO_CHANGE));
  expect([none.terms.task.mean, half.terms.task.mean]).toEqual([0, 0.5]);

  // The gains 1, 0, 1, 0 have a standard error of 0.2887, and t is 3.182.
  const { task } = difference(half, none);
  expect(task).toMatchObject({ mean: 0.5, interval: [expect.closeTo(-0.4186, 3), 1] });
  const other = await evaluate(stage, groups.slice(1), noSkills);
  expect(() => difference(half, other)).toThrow('different groups');
});

test('more groups of the same labels make an interval no narrower', async () => {
  const labels = ['a', 'b', 'c', 'd'];
  async function totalWith(items) {
    const lines = labels.flatMap((label) =>
      items.map((item) => recording(`Refund the ${item} ${label}${label}x`, STEPS, { label })),
    );
    const executor = recordedExecutor(logOf(lines));
    const groups = groupsOf(executor.tasks, { size: 2, seed: 1 });
    const partial = policyCurator(async (prompts) =>
      prompts.map(({ prompt }) => ({ text: /aax|bbx/.test(prompt) ? NO_CHANGE : '' })),
    );
    expect(groups).toHaveLength(2 * items.length);
    return (await evaluate({ user: await newUser(), executor }, groups, partial)).terms.total;
  }
  // The labels earn 1.05, 1.05, 0.05 and 0.05: a standard error of 0.2887, and t is 3.182.
  const interval = [expect.closeTo(-0.3686, 3), expect.closeTo(1.4686, 3)];
  expect(await totalWith(ITEMS.slice(0, 2))).toMatchObject({ interval });
  expect(await totalWith(ITEMS)).toMatchObject({ interval });
});
