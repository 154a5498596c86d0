import { expect, test } from 'vitest';
import { reactionIn } from './reaction.ts';

const CASES = {
  accepted: ['Thanks!', 'lgtm', 'ok, commit and push', 'that works', '谢谢', '沒問題，提交吧'],
  corrected: ['No, use pnpm instead', 'that’s not what I asked', '不对，应该用 pnpm', '不是這樣'],
  rejected: ['revert that', 'no, undo your changes.', '撤销刚才的修改', '還原'],
  undefined: [
    'the login page is broken',
    'no tests cover this yet, add some',
    'No, thanks, I do not want more',
    'undo button does nothing',
    'revert commit 3f2a9c4 on main',
    'thanks, but it still fails',
    'commit messages are too long',
    '回滚功能有问题',
    '提交按钮没反应',
  ],
};

test.each(Object.entries(CASES))('%s', (reaction, requests) => {
  for (const request of requests) expect(`${reactionIn(request, false)}`, request).toBe(reaction);
});

test('"no" to a question is only an answer', () => {
  expect(reactionIn('no, keep the old one', true)).toBeUndefined();
});
