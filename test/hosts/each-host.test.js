import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CLI, lacks, skillTree } from '../support/cli.ts';
import { lacksSandbox } from '../support/sandbox.ts';
import { Desk } from './support/desk.js';
import {
  FAILING,
  FIX,
  pastWorkIn,
  REQUEST,
  ROUTINE,
  ROUTINE_STEP,
  WISH,
} from './support/past-work.js';
import { CHOSEN } from './support/programs.js';

const FOLLOW_UP = `${REQUEST} as well`;
const GLOBAL = { name: 'water-the-ferns', about: 'Waters the ferns.', body: 'Use rain water.' };
const NEW_SKILL = {
  name: 'count-lines',
  description: 'Counts the lines of a text.',
  instructions: 'Pipe the text to `sh scripts/count.sh`.',
  files: [
    { path: 'scripts/count.sh', content: 'wc -l\n' },
    { path: 'tests/test_count.sh', content: '[ "$(echo a | sh scripts/count.sh)" = 1 ]\n' },
  ],
};
/** What a host has itself noted of our commands: history, logs, backups and approvals. */
const HOSTS_RECORD = /\.jsonl$|\.log$|\/backups\/|allowlist/;

const count = (text, part) => text.split(part).length - 1;

describe.each(CHOSEN)('%s', (host) => {
  const desk = new Desk(host);
  const { driver } = desk;
  // What the model was sent at each point of one session.
  let opening, afterFailure, afterSearch, afterLoad, resumed;

  beforeAll(async () => {
    await desk.open();
    await desk.wonted('learn', pastWorkIn(desk.project));
    await desk.wonted('add', skillTree({ [GLOBAL.name]: GLOBAL.about }, GLOBAL.body));
    await desk.wonted('install', '--yes');
    if (driver.approve) {
      await expect(desk.wonted('doctor')).rejects.toThrow('approval');
      await driver.approve(desk);
    }

    const notes = join(desk.project, 'notes.md');
    [opening, afterFailure, afterSearch, afterLoad] = await desk.ask(REQUEST, [
      driver.shell(FAILING),
      driver.mcp('search_skills', { query: REQUEST }),
      driver.load(GLOBAL.name),
      driver.write(notes, 'We are thrilled to announce coupons.'),
      driver.mcp('create_skill', NEW_SKILL),
    ]);
    writeFileSync(notes, 'Coupons now work.\n');
    [resumed] = await desk.ask(FOLLOW_UP, [], { flags: driver.resume });
  });
  afterAll(() => desk.close());

  test('the session opens with the briefing', () => {
    expect(opening).toMatch(new RegExp(`wonted-briefing.*${WISH}.*/wonted-briefing`));
  });

  test('the prompt brings the learned routine', () => {
    expect(opening).toContain(ROUTINE_STEP);
  });

  test('a failed command brings its pitfall', () => {
    const request = driver.hearsOfFailuresLate ? resumed : afterFailure;
    expect(count(request, FIX)).toBeGreaterThan(count(opening, FIX));
  });

  test('a global skill is in the catalog', () => {
    expect(opening).toContain(GLOBAL.name);
  });

  // OpenCode lists a skill's files with ripgrep, which it cannot download here.
  test.skipIf(host === 'opencode' && lacks('/usr/bin/rg', '--version'))('it loads', () => {
    expect(afterSearch).not.toContain(GLOBAL.body);
    expect(afterLoad).toContain(GLOBAL.body);
  });

  test("the MCP server finds this project's skills", () => {
    expect(count(afterSearch, ROUTINE)).toBeGreaterThan(count(afterFailure, ROUTINE));
  });

  test.skipIf(lacksSandbox)('a skill made over MCP passes its test', async () => {
    expect(await desk.wonted('show', NEW_SKILL.name)).toMatchObject({ state: 'active' });
  });

  test('a resumed session keeps its first prompt, and is told nothing again', () => {
    expect(count(resumed, REQUEST)).toBeGreaterThan(count(afterLoad, REQUEST));
    expect(count(resumed, ROUTINE_STEP)).toBe(count(afterLoad, ROUTINE_STEP));
    expect(count(resumed, WISH)).toBe(count(afterLoad, WISH));
  });

  test('each turn is learned as it ends, with nothing that was injected', async () => {
    const [episode, next] = desk.episodes().slice(-2);

    expect(episode).toMatchObject({
      request: REQUEST,
      reply: 'Done.',
      workplace: { folder: desk.project },
      files: ['notes.md'],
      guidedBy: expect.arrayContaining([ROUTINE, GLOBAL.name]),
    });
    expect(episode.calls[0]).toMatchObject({
      actions: [{ kind: 'shell', words: FAILING.split(' ') }],
      status: 'failed',
      output: expect.stringContaining('command not found'),
    });
    expect(next).toMatchObject({ request: FOLLOW_UP, session: episode.session, calls: [] });
    for (const injected of [ROUTINE_STEP, WISH, FIX]) {
      expect(JSON.stringify([episode, next])).not.toContain(injected);
    }
    expect(await desk.wonted('learn')).toMatchObject({ problems: [], episodes: 0 });
  });

  test('a file that the user rewrote is a correction', () => {
    const episode = desk.episodes().at(-2);
    expect(episode.outcome).toBe('corrected');
    expect(JSON.stringify(episode)).toContain('Coupons now work.');
  });

  test('doctor finds no fault', async () => {
    const report = await desk.wonted('doctor');
    expect(report).toMatchObject({ ok: true, hookErrors: [], lastLearn: { ok: true } });
  });

  test('after uninstall it runs as before, with nothing of ours', async () => {
    const configs = () => desk.filesThatHold(CLI).filter((path) => !HOSTS_RECORD.test(path));
    expect(configs()).not.toEqual([]);
    await desk.wonted('uninstall', '--yes');
    const [request] = await desk.ask(REQUEST);

    expect(request).toContain(REQUEST);
    for (const ours of [ROUTINE_STEP, WISH, GLOBAL.name, 'search_skills', 'mcp__wonted']) {
      expect(request).not.toContain(ours);
    }
    expect(configs()).toEqual([]);
  });
});
