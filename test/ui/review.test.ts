import { describe, expect, test } from 'vitest';
import { expectAccessible, lacksChromium, openPage, settled, startUi } from '../support/browser.ts';
import { EXAMPLES, newCli } from '../support/cli.ts';
import { History } from '../support/habits.ts';
import { openHome, skillFile, writeFiles } from '../support/library.ts';
import { scratch } from '../support/scratch.ts';

const SOON = { timeout: 30_000 };

/** A home in which an agent has drafted skills of these names. */
async function withDrafts(...names) {
  const cli = newCli();
  const wonted = await openHome({ home: cli.env.WONTED_HOME });
  const agent = await wonted.forAgent({ cwd: scratch() });
  for (const name of names) {
    await agent.create({ name, description: `Use for ${name}.`, instructions: `Mind ${name}.` });
  }
  const states = async () => (await wonted.list()).map(({ state }) => state);
  return { cli, wonted, agent, states };
}

/** The test can move the clock of the page on, past the pause before a decision is applied. */
async function openReview(cli) {
  const page = await openPage(await startUi(cli), '/review');
  await page.clock.install();
  return page;
}

async function press(page, key, textOnShow) {
  await page.getByRole('article').getByText(textOnShow).first().waitFor();
  await page.keyboard.press(key);
}

describe.skipIf(lacksChromium())('the review page', () => {
  test('is worked through by keyboard, and a slip is taken back', async () => {
    const { cli, states } = await withDrafts('apples', 'bridges', 'clocks');
    const page = await openReview(cli);
    await expectAccessible(page);

    await press(page, 'j', 'Mind apples.');
    await press(page, 'a', 'Mind bridges.');
    await press(page, 'u', 'Mind clocks.');
    await press(page, 'k', 'Mind bridges.');
    await press(page, 'a', 'Mind apples.');
    await press(page, 'd', 'Mind bridges.');
    await page.clock.fastForward(7000);
    await expect.poll(states, SOON).toEqual(['active', 'archived', 'draft']);

    await press(page, 'e', 'Mind clocks.');
    await page.waitForURL('**/skills/clocks/edit');
  });

  test('says in Chinese what a candidate lacks', async () => {
    const cli = newCli();
    cli.run('learn', EXAMPLES);
    const page = await openPage(await startUi(cli), '/review', { locale: 'zh-CN' });
    expect(await page.getByRole('note').innerText()).toContain('2 个片段的记录');
  });

  test.each([
    ['the browser is closed', (page) => page.context().close()],
    ['the server is stopped', (_, ui) => ui.stop()],
  ])('keeps a decision, but not one that was taken back, when %s', async (_, leave) => {
    const { cli, states } = await withDrafts('apples', 'bridges');
    const ui = await startUi(cli);
    const page = await openPage(ui, '/review');
    const answerTo = (key, textOnShow) =>
      Promise.all([page.waitForResponse(/\/decisions/), press(page, key, textOnShow)]);

    await answerTo('d', 'Mind apples.');
    await answerTo('u', 'Mind bridges.');
    await answerTo('a', 'Mind apples.');
    await leave(page, ui);
    await expect.poll(states, SOON).toEqual(['active', 'draft']);
  });

  test('brings an item back if its decision did not reach the server', async () => {
    const ui = await startUi((await withDrafts('apples')).cli);
    const page = await openPage(ui, '/review');
    await page.route('**/api/decisions', (route) => route.abort());
    await press(page, 'a', 'Mind apples.');
    await page.getByText('That did not work').waitFor();
    expect(await page.getByRole('heading', { level: 2 }).innerText()).toBe('apples');
  });

  test('cannot approve a version that it has not shown', async () => {
    const { cli, agent, states } = await withDrafts('apples');
    const page = await openReview(cli);
    await agent.update({ name: 'apples', basedOn: 1, reason: 'More.', instructions: 'Sell all.' });
    await page.getByText('This has changed since you opened it.').waitFor();

    await press(page, 'a', 'Mind apples.');
    await page.clock.fastForward(7000);
    await page.getByText('apples has changed since you saw it').waitFor();
    await page.getByText('Sell all.').waitFor();
    expect(await states()).toEqual(['draft']);
  });

  test('shows drift word by word, and takes in the merges that tidying finds', async () => {
    const { cli, wonted } = await withDrafts();
    const release = (tool) => (it) => it.user('release the package').bash(`${tool} publish`);
    const history = new History().chatter().days(8, release('npm'));
    await wonted.learn({ paths: [history.folder] });
    await wonted.learn({ paths: [history.days(5, release('pnpm')).folder] });
    const steps = 'Open the workbook, pick each sheet, write its rows, and verify the output.';
    const twins = {
      'a/SKILL.md': skillFile('export-csv', 'Exports a workbook.', steps),
      'b/SKILL.md': skillFile('export-sheets', 'Exports a workbook.', `${steps}\n\nQuote all.`),
    };
    await wonted.add([writeFiles(scratch(), twins)]);

    const page = await openReview(cli);
    await page.getByText('You now do this differently').waitFor();
    expect(await page.locator('[data-sign="+"] mark').allTextContents()).toContain('pnpm');
    await expectAccessible(page);

    await page.getByRole('button', { name: 'Tidy up' }).click();
    await page.getByRole('button', { name: 'Apply' }).click();
    await page.getByRole('button', { name: 'export-csv Merge' }).click();
    await settled(page);
    await press(page, 'a', 'Quote all.');
    await page.clock.fastForward(7000);
    const stateOfTwin = async () => (await wonted.show('export-sheets')).state;
    await expect.poll(stateOfTwin, SOON).toBe('archived');
  });
});
