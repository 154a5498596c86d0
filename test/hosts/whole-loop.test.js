import { expect, onTestFinished, test } from 'vitest';
import { lacks } from '../support/cli.ts';
import { topic } from '../support/habits.ts';
import { writeFiles } from '../support/library.ts';
import { Desk } from './support/desk.js';
import { CHOSEN } from './support/programs.js';

const REQUEST = 'refresh the price list';
const STEPS = ['node fetch-prices.js --region eu', 'node publish-prices.js --channel beta'];

test.skipIf(!CHOSEN.includes('claude-code') || lacks('faketime', '--version'))(
  'a routine repeated in Claude Code becomes a skill that a later run receives',
  async () => {
    const desk = await new Desk('claude-code').open();
    onTestFinished(() => desk.close());
    writeFiles(desk.project, { 'fetch-prices.js': '', 'publish-prices.js': '' });
    await desk.wonted('install', '--yes');

    // Nobody runs `learn`: only the hook at the end of each turn does.
    for (const daysAgo of [5, 4, 3, 2, 1]) {
      await desk.ask(topic(daysAgo), [], { daysAgo });
      const [request] = await desk.ask(REQUEST, STEPS.map(desk.driver.shell), { daysAgo });
      expect(request).not.toContain(STEPS[0]);
    }

    const [request] = await desk.ask(`please ${REQUEST}`);
    for (const step of STEPS) expect(request).toContain(step);
    expect(await desk.wonted('list')).toMatchObject([{ kind: 'routine', state: 'active' }]);
  },
);
