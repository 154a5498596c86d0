import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openHome, refund, writeFiles } from '../support/library.ts';
import { logOf } from '../support/rollouts.ts';
import { scratch } from '../support/scratch.ts';

test('forget erases the training runs that drew on the work, and no others', async () => {
  const wonted = await openHome();
  const [learned, lost, other] = ['A1', 'B2', 'C3'].map((order) => logOf([refund(order)]));
  const runs = join(wonted.home, 'training');
  for (const [name, source] of Object.entries({ learned, lost, other, suite: scratch() })) {
    writeFiles(runs, { [`${name}/run.json`]: JSON.stringify({ source }) });
  }
  await wonted.learn({ paths: [learned] });
  rmSync(lost);
  expect((await wonted.forget({ session: 'of no work' })).training).toEqual([]);

  const { training } = await wonted.forget({ before: '2999-01-01' });
  expect(training.sort()).toEqual(['learned', 'lost']);
  expect(readdirSync(runs).sort()).toEqual(['other', 'suite']);
  await wonted.forget({ everything: true });
  expect(readdirSync(runs)).toEqual([]);
});
