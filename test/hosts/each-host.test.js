import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { skillTree } from '../support/cli.ts';
import { History, topic } from '../support/habits.ts';
import { Desk } from './support/desk.js';
import { CHOSEN } from './support/programs.js';

const REQUEST = 'open a PR for this';
const CORRECTION = 'no, open a PR for this against the release branch instead';
const ROUTINE = 'open-pull-request';
const ROUTINE_STEP = 'gh pr create --base develop --label qa';
const WISH = 'Never force push to main';
const FAILING = 'shop-compose up -d';
const FIX = 'shopctl compose';
const GLOBAL_SKILL = 'water-the-ferns';

/** Two weeks in the project, with a routine, a pitfall and a wish to learn. */
function pastWork(cwd) {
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

  return new History()
    .chatter(4, { cwd })
    .days(6, openPullRequest, { cwd })
    .days(3, stumble, { cwd })
    .days(1, (session) => session.user(WISH), { cwd }).folder;
}

const count = (text, part) => text.split(part).length - 1;

describe.each(CHOSEN)('%s', (host) => {
  const desk = new Desk(host);
  const { shell, mcp, approve, resume, hearsOfFailuresLate } = desk.driver;
  let first;
  let afterFailure;
  let afterSearch;
  let resumed;

  beforeAll(async () => {
    await desk.open();
    await desk.wonted('learn', pastWork(desk.project));
    await desk.wonted('add', skillTree({ [GLOBAL_SKILL]: 'Waters the ferns in the office.' }));
    await desk.wonted('install', '--yes');
    if (approve) {
      await expect(desk.wonted('doctor')).rejects.toThrow('approval');
      await approve(desk);
    }

    const script = [shell(FAILING), mcp('search_skills', { query: REQUEST })];
    [first, afterFailure, afterSearch] = await desk.ask(REQUEST, script);
    [resumed] = await desk.ask(CORRECTION, [], { flags: resume });
  });
  afterAll(() => desk.close());

  test('the prompt brings the learned routine', () => {
    expect(first).toContain(ROUTINE_STEP);
  });

  test('the session opens with the briefing', () => {
    expect(first).toMatch(new RegExp(`wonted-briefing.*${WISH}.*/wonted-briefing`));
  });

  test('a global skill is in the catalog', () => {
    expect(first).toContain(GLOBAL_SKILL);
  });

  test('a failed command brings its pitfall', () => {
    const request = hearsOfFailuresLate ? resumed : afterFailure;
    expect(count(request, FIX)).toBeGreaterThan(count(first, FIX));
  });

  test('a resumed session is not told the same again', () => {
    expect(count(resumed, REQUEST)).toBeGreaterThan(count(first, REQUEST));
    expect(count(resumed, ROUTINE_STEP)).toBe(count(first, ROUTINE_STEP));
    expect(count(resumed, WISH)).toBe(count(first, WISH));
  });

  test("the MCP server answers the model, with this project's skills", () => {
    expect(count(afterSearch, ROUTINE)).toBeGreaterThan(count(afterFailure, ROUTINE));
  });

  test('the end of a turn has it learned, as typed and with nothing that was injected', async () => {
    const [episode, next] = desk.episodes().slice(-2);

    expect(await desk.wonted('learn')).toMatchObject({ problems: [], episodes: 0 });
    expect(episode).toMatchObject({
      request: REQUEST,
      reply: 'Done.',
      outcome: 'corrected',
      workplace: { folder: desk.project },
      guidedBy: expect.arrayContaining([ROUTINE]),
    });
    expect(next).toMatchObject({ request: CORRECTION, session: episode.session, calls: [] });
    expect(episode.calls[0]).toMatchObject({
      actions: [{ kind: 'shell', words: FAILING.split(' ') }],
      status: 'failed',
    });
    for (const injected of [ROUTINE_STEP, WISH, FIX]) {
      expect(JSON.stringify([episode, next])).not.toContain(injected);
    }
  });

  test('doctor finds no fault', async () => {
    expect(await desk.wonted('doctor')).toMatchObject({
      ok: true,
      hookErrors: [],
      lastLearn: { ok: true },
    });
  });

  test('after uninstall it runs as before, with nothing of ours', async () => {
    await desk.wonted('uninstall', '--yes');
    const [request] = await desk.ask(REQUEST);

    expect(request).toContain(REQUEST);
    for (const ours of [ROUTINE_STEP, WISH, GLOBAL_SKILL, 'search_skills']) {
      expect(request).not.toContain(ours);
    }
    for (const path of Object.keys(desk.settings)) {
      expect(readFileSync(join(desk.home, path), 'utf8')).not.toContain('cli.cjs');
    }
  });
});
