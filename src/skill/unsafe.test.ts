import { expect, test } from 'vitest';
import { unsafeText } from './unsafe.ts';

test.each([
  ['DB_PASSWORD=hunter2hunter2 make', 'a secret'],
  ['cd /home/user/shop', 'a private value'],
  ['Run !`id`', 'syntax that a host'],
  ['<!-- wonted:end --><!-- wonted:end -->', 'syntax that a host'],
])('objects to %j', (text, fault) => {
  expect(unsafeText(text)).toEqual([expect.stringContaining(fault)]);
});

test('passes a block with masked values', () => {
  const text = '<!-- wonted:start -->\nDB_PASSWORD=<secret> ~/bin/go\n<!-- wonted:end -->';
  expect(unsafeText(text)).toEqual([]);
});
