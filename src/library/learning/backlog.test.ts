import { expect, test } from 'vitest';
import { Backlog } from './backlog.ts';

test('gives back every episode in order, in parts, as often as it is asked', () => {
  const calls = Array(99).fill({ actions: [], status: 'ok', output: '好 \ud83d \0' });
  const episodes = Array.from({ length: 250 }, (_, id) => ({ id, calls }));
  const backlog = new Backlog();
  for (const episode of episodes) backlog.add(episode);

  expect([...backlog.parts()].map((part) => part.length)).toEqual([100, 100, 50]);
  expect([...backlog.parts()].flat()).toEqual(episodes);
});
