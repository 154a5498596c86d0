import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readHistory } from '../src/hosts/read-history.ts';
import { contrastOf } from '../src/library/stats/compare.ts';
import { ClaudeTranscript } from './support/claude-transcript.ts';
import { CodexRollout } from './support/codex-rollout.ts';
import { History } from './support/habits.ts';
import { jsonLines, writeHistory } from './support/history-files.ts';
import { namesIn, newHooks } from './support/hooks.ts';
import { openHome, skillFile, writeFiles } from './support/library.ts';
import { scratch } from './support/scratch.ts';

async function tokensIn(path) {
  const tokens = [];
  for await (const { episodes } of readHistory(path))
    tokens.push(...episodes.map((it) => it.tokens));
  return tokens;
}

const costing = (session, id, usage) =>
  session.record('assistant', { message: { id, role: 'assistant', content: [], usage } });

describe('the tokens of an episode', () => {
  test('count once for a reply of Claude Code, without cached input', async () => {
    const session = new ClaudeTranscript().user('fix the footer');
    const usage = {
      input_tokens: 5,
      cache_creation_input_tokens: 20,
      cache_read_input_tokens: 900,
    };
    costing(session, 'a', { ...usage, output_tokens: 1 });
    costing(session, 'a', { ...usage, output_tokens: 75 });
    costing(session, 'b', { input_tokens: 3, output_tokens: 4 });
    expect(await tokensIn(session.user('thanks').write())).toEqual([107, undefined]);
  });

  test('count once for a count that Codex repeats, also in the next turn', async () => {
    const rollout = new CodexRollout();
    const last_token_usage = { input_tokens: 100, cached_input_tokens: 60, output_tokens: 10 };
    const count = (total_tokens) =>
      rollout.record('event_msg', {
        type: 'token_count',
        info: { total_token_usage: { total_tokens }, last_token_usage },
      });
    rollout.user('fix the footer').reply('Done.');
    [110, 110, 220].forEach(count);
    rollout.user('and the header').reply('Done.');
    [220, 330].forEach(count);
    expect(await tokensIn(rollout.write())).toEqual([100, 50]);
  });

  test('count once for a reply that Gemini CLI writes again, without cached input', async () => {
    const reply = (id, tokens) => ({ id, type: 'gemini', content: 'Done.', tokens });
    const log = jsonLines([
      { sessionId: 's', projectHash: 'p' },
      { id: 'u', type: 'user', content: 'fix the footer' },
      reply('a', null),
      reply('a', { input: 900, cached: 800, output: 20, thoughts: 5, tool: 0, total: 925 }),
      reply('b', { input: 10, cached: 0, output: 2, total: 12 }),
    ]);
    expect(await tokensIn(writeHistory(log))).toEqual([137]);
  });

  test('count what pi wrote to the cache, and not what it read from there', async () => {
    const message = (timestamp, role, usage) => ({
      type: 'message',
      message: { role, timestamp, content: [{ type: 'text', text: 'the footer' }], usage },
    });
    const log = jsonLines([
      { type: 'session', id: 's', cwd: '/srv/shop' },
      message(1, 'user'),
      message(2, 'assistant', { input: 5, cacheRead: 900, cacheWrite: 20, output: 75 }),
      message(3, 'assistant', { input: 3, cacheRead: 0, cacheWrite: 0, output: 4 }),
    ]);
    expect(await tokensIn(writeHistory(log))).toEqual([107]);
  });
});

describe('the interval', () => {
  test("is Welch's", () => {
    // Both variances are 2.5, so the error is 1, with 8 degrees of freedom.
    const [low, high] = contrastOf([1, 2, 3, 4, 5], [4, 5, 6, 7, 8]).change;
    expect([low, high]).toEqual([expect.closeTo(3 - 2.306, 2), expect.closeTo(3 + 2.306, 2)]);
    expect(contrastOf([1, 2, 3, 4], [4, 5, 6, 7, 8])).toBeUndefined();
  });

  test('seldom finds a change where there is none', () => {
    const steps = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 16, maxLength: 16 });
    const changes = fc
      .sample(steps, { numRuns: 2000, seed: 1, unbiased: true })
      .map((all) => contrastOf(all.slice(0, 6), all.slice(6)).change);
    const share = changes.filter(([low, high]) => low > 0 || high < 0).length / changes.length;
    expect(share).toBeGreaterThan(0.03);
    expect(share).toBeLessThan(0.075);
  });
});

describe('stats', () => {
  test('compares like work before a skill and since, once there is enough', async () => {
    const release = (detours) => (session, n) => {
      session.user('release the package');
      for (let k = 0; k < detours + (n % 2); k++) session.bash(`cat notes-${n}-${k}`, 'No file', 1);
      session.bash('npm run build').bash('npm publish --access public');
    };
    const history = new History().chatter().days(6, release(3));
    history.wonted = await openHome({ now: () => new Date('2026-03-15') });
    const [{ name }] = await history.active('routine');
    await history.days(4, release(0)).learn();
    expect((await history.wonted.stats(name))[0].overTime).toEqual({ without: 6, with: 4 });

    await history.days(2, release(0)).learn();
    const [{ overTime }] = await history.wonted.stats(name);
    expect(overTime).toMatchObject({ steps: { without: 5.5, with: 2.5 }, tokens: undefined });
    expect(overTime.failedCalls.change[1]).toBeLessThan(-2);
  });

  test('knows the like work of a guide by its requests', async () => {
    const history = new History().chatter().days(3, (session) => session.user('brew green tea'));
    await history.learn();
    const guide = writeFiles(scratch(), { 'SKILL.md': skillFile('brew', 'Brews green tea.') });
    await history.wonted.add([guide]);
    expect((await history.wonted.stats('brew'))[0].overTime).toEqual({ without: 3, with: 0 });
  });
});

describe('the experiment', () => {
  test('withholds a skill in some sessions, for all of each, and measures what that cost', () => {
    const { json, run, claude, history } = newHooks();
    const cwd = scratch();
    mkdirSync(history, { recursive: true });
    json('add', writeFiles(scratch(), { 'SKILL.md': skillFile('brew', 'Brews green tea.') }));
    const isGiven = (session_id, WONTED_NOW) => {
      const event = { session_id, cwd, prompt: 'brew green tea' };
      return namesIn(claude('UserPromptSubmit', event, { WONTED_NOW })).includes('brew');
    };
    json('config', 'experiment', 'brew');

    const withheld = [];
    for (let n = 0; n < 20; n++) {
      const [id, at] = [`session-${n}-of-20`, `2026-03-${n + 10}T12:00:00Z`];
      const session = new ClaudeTranscript({ cwd, session: id, at }).user('brew green tea');
      const hasSkill = isGiven(id, at);
      if (!hasSkill) withheld.push(id);
      costing(session, id, { output_tokens: (hasSkill ? 1000 : 3000) + n });
      session.reply('Done.').write(join(history, `${id}.jsonl`));
    }
    expect(isGiven(withheld[0])).toBe(false);
    json('learn');

    const [{ experiment, usage }] = json('stats', 'brew');
    expect(experiment).toMatchObject({ without: withheld.length, with: 20 - withheld.length });
    expect(usage.offered).toBe(experiment.with);
    expect(run('stats').stdout).toMatch(/tokens +30\d\d → 10\d\d: fewer/);
    json('config', 'experiment', '--unset');
    expect(isGiven(withheld[0])).toBe(true);
  });

  test('refuses a name that no skill has, and keeps the list as it was', () => {
    const { json, run } = newHooks();
    json('add', writeFiles(scratch(), { 'SKILL.md': skillFile('brew', 'Brews green tea.') }));
    const { status, stderr } = run('config', 'experiment', 'brew,brews');
    expect(status).not.toBe(0);
    expect(stderr).toContain('No skill is named "brews". Did you mean brew?');
    expect(json('config', 'experiment')).toMatchObject({ value: [] });
  });

  test('never withholds a prohibition', () => {
    const { json, claude } = newHooks();
    const cwd = scratch();
    const wish = (session) => session.user('Never force push to main!');
    const [{ skill }] = json('learn', new History().days(1, wish, { cwd }).folder).changes;
    json('config', 'experiment', skill.name);
    for (let n = 0; n < 8; n++) {
      const event = { session_id: `session-${n}-of-8`, cwd, source: 'startup' };
      expect(claude('SessionStart', event)).toContain('force push');
    }
  });
});
