import { appendFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { spool } from '../src/hook/spool.ts';
import { ClaudeTranscript } from './support/claude-transcript.ts';
import { newHooks, openPullRequest } from './support/hooks.ts';
import { openHome, refund, writeReleases } from './support/library.ts';
import { scratch } from './support/scratch.ts';
import { workOf } from './support/work-meter.ts';

const SHOP = '/home/dev/shop';
const DAYS = [1, 2, 3, 4, 5, 6];
const START = '2026-03-07T12:00:00Z';
const GROWING = ['episodes', 'history_files', 'offers', 'trials', 'events', 'versions', 'files'];

function writeSession(history, name, cwd = SHOP) {
  const session = new ClaudeTranscript({ cwd, session: name, at: START });
  const path = join(history, `${name}.jsonl`);
  mkdirSync(dirname(path), { recursive: true });
  openPullRequest(session.user(`open a PR for ${name}`))
    .reply('Done.')
    .write(path);
  return path;
}

/** A home that has learned a routine in the shop, and one in each of so many other projects. */
async function homeWith(otherProjects) {
  const [user, home] = [scratch(), scratch()];
  const history = join(user, '.claude', 'projects');
  writeReleases(join(history, 'shop'), SHOP, DAYS);
  for (let number = 0; number < otherProjects; number++) {
    writeReleases(join(history, `other-${number}`), `/home/dev/other-${number}`, DAYS);
  }
  const env = { HOME: user, USERPROFILE: user };
  const openAt = (time) => openHome({ home, env: { ...env, WONTED_NOW: time } });
  const wonted = await openAt(START);
  await wonted.catchUp();
  const endTurn = (session, ...paths) =>
    spool(home, { kind: 'turn-end', session, at: START, history: paths });
  return { wonted, history, openAt, endTurn };
}

function writeSkills(count) {
  const folder = scratch();
  for (let number = 0; number < count; number++) {
    const name = `guide-${number}`;
    mkdirSync(join(folder, name));
    const text = `---\nname: ${name}\ndescription: About topic${number}.\n---\nRead it.\n`;
    writeFileSync(join(folder, name, 'SKILL.md'), text);
  }
  return folder;
}

describe('the work of learning one new session', () => {
  test('in the background does not grow with a large library', async () => {
    async function workWith(skills) {
      const { wonted, history, endTurn } = await homeWith(0);
      await wonted.add([writeSkills(skills)]);
      endTurn('new', writeSession(history, 'new'));
      return workOf(() => wonted.catchUp());
    }
    const [small, large] = [await workWith(210), await workWith(260)];
    expect(small.result.episodes).toBe(1);
    expect(large).toEqual(small);
    expect(large.scanned).not.toContain('skills');
  });

  test.each([
    ['a known project', SHOP],
    ['a new project', '/home/dev/blog'],
  ])('in the background, in %s, does not grow with other projects', async (_, cwd) => {
    async function workWith(otherProjects) {
      const { wonted, history, endTurn } = await homeWith(otherProjects);
      // One for each project, and one for all of them.
      expect(await wonted.list()).toHaveLength(otherProjects + 2);
      endTurn('new', writeSession(history, 'new', cwd));
      const { rows, ...work } = await workOf(() => wonted.catchUp());
      // The list of projects is read to find out which one a folder lies in.
      const { projects: _list, ...others } = rows;
      return { ...work, rows: others };
    }
    const [short, long] = [await workWith(2), await workWith(20)];
    expect(short).toMatchObject({
      result: { episodes: 1 },
      rows: { episodes: expect.any(Number) },
    });
    expect(short.files).toBeGreaterThan(0);
    expect(long).toEqual(short);
    expect(long.scanned.filter((table) => [...GROWING, 'skills'].includes(table))).toEqual([]);
  });

  test('reads no names but those it tries, for a skill whose name is taken', async () => {
    async function workWith(otherProjects) {
      const { wonted, history, endTurn } = await homeWith(otherProjects);
      const folder = join(history, 'blog');
      writeReleases(folder, '/home/dev/blog', DAYS);
      endTurn('new', ...readdirSync(folder).map((name) => join(folder, name)));
      const { result, rows, scanned } = await workOf(() => wonted.catchUp());
      return { names: result.changes.map(({ skill }) => skill.name), rows: rows.skills, scanned };
    }
    const [short, long] = [await workWith(2), await workWith(6)];
    expect(short.names).toEqual([expect.stringMatching(/-blog$/)]);
    expect(long).toEqual(short);
    expect(long.scanned).not.toContain('skills');
  });

  test("by record() stops growing once the miner's window is full", async () => {
    const user = (await openHome()).forUser('ann');
    const chat = (number) => ({
      messages: Array.from({ length: 100 }, (_, turn) => [
        { role: 'user', content: `what is item ${number}-${turn}` },
        { role: 'assistant', content: 'An item.' },
      ]).flat(),
    });
    async function workAfter(from, to) {
      for (let number = from; number < to; number++) await user.record(chat(number));
      for (let order = 0; order < 6; order++) await user.record(refund(100 * to + order));
      await user.learn();
      return workOf(async () => {
        await user.record(refund(100 * to + 6));
        await user.learn();
      });
    }
    const [short, long] = [await workAfter(0, 30), await workAfter(30, 60)];
    expect(short.rows.episodes).toBeGreaterThanOrEqual(3000);
    expect(long).toEqual(short);
    expect(long.scanned.filter((table) => GROWING.includes(table))).toEqual([]);
  });
});

describe('the background run', () => {
  test.each([
    [3, START],
    [210, '2026-03-07T13:00:00Z'],
  ])('adopts the edit of one of %i global skills by %s', async (count, time) => {
    const { wonted, history, openAt, endTurn } = await homeWith(0);
    const { added } = await wonted.add([writeSkills(count)]);
    appendFileSync(join(added[0].path, 'SKILL.md'), 'Read it twice.\n');
    endTurn('one', writeSession(history, 'one'));
    await (await openAt(time)).catchUp();
    expect((await wonted.list()).find(({ name }) => name === added[0].name).version).toBe(2);
  });

  test('leaves the history that no turn names for at most an hour', async () => {
    const { wonted, history, openAt, endTurn } = await homeWith(0);
    writeSession(history, 'broken-off');
    endTurn('one', writeSession(history, 'one'));
    expect(await wonted.catchUp()).toMatchObject({ episodes: 1 });

    endTurn('two', writeSession(history, 'two'));
    expect(await (await openAt('2026-03-07T13:00:00Z')).catchUp()).toMatchObject({ episodes: 2 });
  });

  test.each([
    ['names no transcript', () => []],
    ['names one that is not there', (history) => [join(history, 'gone.jsonl')]],
    ["names one outside the hosts' folders", () => [writeSession(scratch(), 'outside')]],
  ])('searches all history when a turn %s', async (_, named) => {
    const { wonted, history, endTurn } = await homeWith(0);
    for (const name of ['one', 'two']) writeSession(history, name);
    endTurn('one', ...named(history));
    expect(await wonted.catchUp()).toMatchObject({ episodes: 2, problems: [] });
  });

  test.each([
    ['claude-code', 'Stop', '.claude/projects/shop', 'main/subagents/agent'],
    ['gemini-cli', 'AfterAgent', '.gemini/tmp/shop/chats', 'id/agent'],
  ])("reads the transcript that %s names, and its subagents'", async (host, name, at, agent) => {
    const { env, json, send, learned } = newHooks();
    const history = join(env.HOME, at);
    const event = { hook_event_name: name, session_id: 'id', cwd: SHOP };
    json('learn');
    send(host, event);
    await learned();

    for (const other of [agent, 'unrelated']) writeSession(history, other);
    send(host, { ...event, transcript_path: writeSession(history, 'main') });
    expect(await learned()).toMatchObject({ ok: true, episodes: 2 });
  });
});
