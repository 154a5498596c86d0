import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { lacks } from '../support/cli.ts';
import { topic } from '../support/habits.ts';
import { writeFiles } from '../support/library.ts';
import { Desk } from './support/desk.js';
import { pastWorkIn, REQUEST, ROUTINE_STEP } from './support/past-work.js';
import { CHOSEN } from './support/programs.js';

const CHORE = 'refresh the price list';
const STEPS = ['node fetch-prices.js --region eu', 'node publish-prices.js --channel beta'];

describe.runIf(CHOSEN.includes('claude-code'))('in Claude Code', () => {
  let desk;
  beforeEach(async () => {
    desk = await new Desk('claude-code').open();
    await desk.wonted('install', '--yes');
  });
  afterEach(() => desk.close());

  test.skipIf(lacks('faketime', '--version'))('a repeated routine becomes a skill', async () => {
    writeFiles(desk.project, { 'fetch-prices.js': '', 'publish-prices.js': '' });

    // Nobody runs `learn`: only the hook at the end of each turn does.
    for (const daysAgo of [5, 4, 3, 2, 1]) {
      await desk.ask(topic(daysAgo), [], { daysAgo });
      const [request] = await desk.ask(CHORE, STEPS.map(desk.driver.shell), { daysAgo });
      expect(request).not.toContain(STEPS[0]);
    }

    const [request] = await desk.ask(`please ${CHORE}`);
    for (const step of STEPS) expect(request).toContain(step);
    expect(await desk.wonted('list')).toMatchObject([{ kind: 'routine', state: 'active' }]);
  });

  test('the briefing and a skill come again after compaction', async () => {
    await desk.wonted('learn', pastWorkIn(desk.project));
    const flags = desk.driver.resume;
    await desk.ask(REQUEST, [desk.driver.shell('echo before-compaction')]);
    await desk.ask('/compact', [], { flags });
    const [request] = await desk.ask(REQUEST, [], { flags });

    expect(request).not.toContain('before-compaction');
    expect(request).toContain('<wonted-briefing>');
    expect(request).toContain(ROUTINE_STEP);
  });
});
