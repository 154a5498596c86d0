import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { REWARD_TERMS, TRAINING_DEFAULTS } from '../../src/library/api/training.ts';
import { replaceFile } from '../../src/store/replace-file.ts';
import { expectAccessible, lacksChromium, openPage, startUi } from '../support/browser.ts';
import { newCli } from '../support/cli.ts';
import { writeFiles } from '../support/library.ts';

const everyTerm = (value) => Object.fromEntries(REWARD_TERMS.map((term) => [term, value]));
const estimates = (mean) => everyTerm({ mean, interval: [mean - 0.1, mean + 0.1] });

const PLAN = {
  source: 'logs.jsonl',
  startedAt: '2026-03-01T12:00:00Z',
  settings: { ...TRAINING_DEFAULTS, warmSteps: 1, steps: 2 },
};
const STEPS = [
  { step: 1, stage: 'warm-start', loss: 2 },
  { step: 2, stage: 'grpo', loss: 0, reward: { ...everyTerm(0.5), task: 0.2 } },
  { step: 3, stage: 'grpo', loss: 0, reward: { ...everyTerm(0.5), task: 0.6 } },
].map((step) => `${JSON.stringify(step)}\n`);
const REPORT = {
  tasks: { training: 14, heldOut: 6 },
  groups: 2,
  keepers: [
    { keeper: 'miner', ...estimates(0.5) },
    { keeper: 'grpo', ...estimates(0.75) },
  ],
  changes: [{ keeper: 'grpo', baseline: 'miner', ...estimates(0.25) }],
};

describe.skipIf(lacksChromium())('training', () => {
  test('follows a run to its report, with the figures of each curve', async () => {
    const cli = newCli();
    const folder = writeFiles(join(cli.env.WONTED_HOME, 'training/first'), {
      'run.json': JSON.stringify(PLAN),
      'steps.jsonl': STEPS[0],
    });
    const page = await openPage(await startUi(cli), '/training');
    await page.getByRole('progressbar', { name: 'Step 1 of 3' }).waitFor();

    replaceFile(join(folder, 'steps.jsonl'), STEPS.join(''));
    replaceFile(join(folder, 'report.json'), JSON.stringify(REPORT));
    const rowOf = (region, name) =>
      page.getByRole('region', { name: region }).getByRole('row', { name }).textContent();
    expect(await rowOf('On held-out tasks', 'After GRPO')).toContain('0.750.65 to 0.85');
    expect(await rowOf('What training gained', 'The miner')).toContain('+0.25+0.15 to +0.35');

    const curve = page.getByRole('region', { name: 'Task success' });
    await curve.getByText('Show as a table').press('Enter');
    await curve.getByRole('table').waitFor();
    const cells = await curve.getByRole('cell').allTextContents();
    expect(cells).toEqual(['2', '0.20', '0.20', '3', '0.60', '0.40']);
    const isDrawn = (canvas) =>
      canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    await expect.poll(() => curve.getByRole('img').evaluate(isDrawn)).toBe(true);
    await expectAccessible(page);
  });

  test('gives the command that starts a run, where there is none', async () => {
    const page = await openPage(await startUi(newCli()), '/training');
    expect(await page.getByRole('main').textContent()).toContain('wonted curator train');
  });
});
