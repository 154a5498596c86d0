import { expect, test } from 'vitest';
import { besideTheUsual } from './usual.ts';

test.each([
  'the usual',
  'Do the usual please',
  'can you just do the usual thing',
  'same as last time',
  'do what we did last time',
  '按老规矩',
  '按老规矩来吧',
  '按老規矩辦',
  '还是老样子',
  '跟上次一樣',
])('%s asks for the usual and no more', (clause) => {
  expect(besideTheUsual(clause)).toBe('');
});

test.each([
  ['commit as usual', 'commit'],
  ['按老規矩寫週報', '寫週報'],
  ['the usual suspects are failing', 'suspects are failing'],
  ['this is unusual', undefined],
  ['use the same port', undefined],
])('beside the usual, %s says %s', (clause, rest) => {
  expect(besideTheUsual(clause)?.trim()).toBe(rest);
});
