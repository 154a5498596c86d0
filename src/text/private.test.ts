import { expect, test } from 'vitest';
import { maskPrivate } from './private.ts';

test.each([
  ['cat /Users/dev/a.txt /home/other/b /root/c', 'cat ~/a.txt ~/b ~/c'],
  ['C:\\Users\\Some One\\code', '~\\code'],
  ['/mnt/c/Users/dev/code', '~/code'],
  ['mail a.b+c@example.co.uk.', 'mail <email>.'],
  ['+44 20 7946 0000 or (415) 555-0100', '<phone> or <phone>'],
  ['电话13800138000。', '电话<phone>。'],
  ['4111 1111 1111 1111, DE89 3704 0044 0532 0130 00', '<account>, <account>'],
  ['job 123e4567-e89b-12d3-a456-426614174000', 'job <id>'],
])('masks %j', (text, masked) => {
  expect(maskPrivate(text)).toBe(masked);
});

test.each([
  'v1.22.333 on 2026-03-02 10:30:00 at 192.168.100.200:8080',
  'git@github.com:team/shop.git',
  'npm i pkg@1.2.3 @scope/pkg@latest logo@2x.png',
  'src/home/page.tsx https://example.com/home/about',
])('leaves %j alone', (text) => {
  expect(maskPrivate(text)).toBe(text);
});
