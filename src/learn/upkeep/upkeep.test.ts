import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../text/local-time.ts';
import { isInSeason, reasonToSleep } from './dormancy.ts';
import { healthOf } from './health.ts';
import { overlapsAmong, shinglesOf } from './overlaps.ts';

const daily = (results) => results.map((result, day) => ({ at: day * DAY_MS, result }));
const results = fc.array(fc.constantFrom('accepted', 'faulted', 'silent'), { maxLength: 25 });

test('acceptance raises the weight, faults and idleness lower it, and silence leaves it', () => {
  const property = fc.property(results, (past) => {
    const weight = (more, idle = 0) => healthOf(daily([...past, ...more]), idle).weight;
    expect(weight(['accepted'])).toBeGreaterThan(weight([]));
    expect(weight(['faulted'])).toBeLessThan(weight([]));
    expect(weight(['silent'])).toBe(weight([]));
    expect(weight([], 1)).toBeLessThan(weight([]));
  });
  fc.assert(property, { seed: 1 });
});

test('two bad days do not sink a skill, however bad they are', () => {
  const faults = Array.from({ length: 40 }, (_, n) => ({
    at: (n % 2) * DAY_MS,
    result: 'faulted',
  }));
  expect(healthOf(faults, 0).score).toBeGreaterThan(0.5);
});

test('a skill that the agent keeps passing over sleeps', () => {
  expect(reasonToSleep(healthOf(daily(Array(10).fill('ignored')), 0), 0)).toContain('passed');
});

test.each([
  [['2026-03-27', '2026-03-31', '2026-04-01'], '2026-06-20', true],
  [['2026-03-27', '2026-03-31', '2026-04-01'], '2026-05-20', false],
  [['2026-03-27', '2026-03-31', '2026-04-01'], '2026-12-20', false],
  [['2026-02-10', '2026-03-02', '2026-03-31'], '2026-06-20', false],
])('needed on %j, it is in season on %s: %s', (needed, now, expected) => {
  expect(isInSeason(needed, new Date(now))).toBe(expected);
});

const words = (from, count) => Array.from({ length: count }, (_, n) => `w${from + n}`).join(' ');

const numbered = (texts) => new Map(texts.map(shinglesOf).entries());

test('nearly all texts pair up at an overlap of 80%, and none at 60%', () => {
  const shifted = (shift) =>
    Array.from({ length: 100 }, (_, n) => words(1000 * (n >> 1) + (n % 2) * shift, 100));
  const pairs = (texts) => overlapsAmong(numbered(texts), () => true).length;
  expect(pairs(shifted(10))).toBeGreaterThanOrEqual(49);
  expect(pairs(shifted(25))).toBe(0);
});

test('the comparisons grow with the number of texts, even if all are the same', () => {
  let compared = 0;
  const items = Array(1000).fill(words(0, 20));
  overlapsAmong(numbered(items), () => ++compared > 0);
  expect(compared).toBeLessThan(10 * items.length);
});
