import { History, topic } from '../../support/habits.ts';

export const REQUEST = 'open a PR for this';
export const ROUTINE = 'open-pull-request';
export const ROUTINE_STEP = 'gh pr create --base develop --label qa';
export const WISH = 'Never force push to main';
export const FAILING = 'shop-compose up -d';
export const FIX = 'shopctl compose';

const openPullRequest = (session, n) =>
  session
    .user(REQUEST)
    .bash(`git switch -c dev/change-${n}`)
    .bash(`git push -u origin dev/change-${n}`)
    .bash(`${ROUTINE_STEP} --title "Change ${n}"`);

const stumble = (session, n) =>
  session
    .user(topic(n))
    .bash(FAILING, 'bash: shop-compose: command not found', 127)
    .bash(`${FIX} up -d`);

/** A folder with two weeks of history, which holds a routine, a pitfall and a wish. */
export function pastWorkIn(cwd) {
  return new History()
    .chatter(4, { cwd })
    .days(6, openPullRequest, { cwd })
    .days(3, stumble, { cwd })
    .days(1, (session) => session.user(WISH), { cwd }).folder;
}
