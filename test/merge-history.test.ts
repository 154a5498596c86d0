import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { History } from './support/habits.ts';
import { holdsText, openHome, skillFile, textOf, writeFiles } from './support/library.ts';
import { scratch } from './support/scratch.ts';

const STEPS = [
  'Open the workbook and check that every sheet has one header row with distinct names.',
  'Drop empty rows, trim white space, and turn the dates into the ISO form before anything else.',
  'Compare the row counts of source and result, and report each row that was left out and why.',
].join('\n\n');

const statesIn = async (wonted) => (await wonted.list()).map(({ state }) => state);

async function merge(wonted) {
  const [{ skill, absorbs }] = (await wonted.tidy({ apply: true })).merges;
  await wonted.approve(skill.name);
  return { keeper: skill, other: absorbs };
}

describe('undo through a merge', () => {
  async function mergedTwins() {
    const wonted = await openHome();
    const folder = writeFiles(scratch(), {
      'a/SKILL.md': skillFile('export-csv', 'Exports a workbook.', STEPS),
      'b/SKILL.md': skillFile('export-sheets', 'Exports a workbook.', `${STEPS}\n\nQuote all.`),
    });
    const { added } = await wonted.add([folder]);
    const texts = added.map(textOf);
    return { wonted, added, texts, ...(await merge(wonted)) };
  }

  test.each(['keeper', 'other'])('by the name of the %s gives both back, for good', async (by) => {
    const merged = await mergedTwins();
    const { wonted, added, texts, other } = merged;
    expect(await statesIn(wonted)).toEqual(['active', 'archived']);

    expect((await wonted.undo(merged[by].name)).unmerged).toMatchObject([{ name: other.name }]);
    expect(await statesIn(wonted)).toEqual(['active', 'active']);
    expect(added.map(textOf)).toEqual(texts);
    expect((await wonted.tidy({ apply: true })).merges).toEqual([]);
  });

  test('takes back a later edit first, and leaves the merge', async () => {
    const { wonted, keeper } = await mergedTwins();
    writeFiles(keeper.path, { 'more.md': 'Mind the commas.' });
    expect((await wonted.undo(keeper.name)).unmerged).toEqual([]);
    expect(await statesIn(wonted)).toEqual(['active', 'archived']);
    await wonted.undo(keeper.name);
    expect(await statesIn(wonted)).toEqual(['active', 'active']);
  });
});

describe('a learned skill that was merged into a written one', () => {
  const MARKER = 'zanzibarquux';

  async function mergedRelease() {
    const release = (session) =>
      session
        .user('release the package')
        .bash('npm run build --workspaces --ignore-scripts --loglevel silent')
        .bash(`npm publish --access public --tag ${MARKER}`);
    const cwd = join(writeFiles(scratch(), { 'shop/README.md': '' }), 'shop');
    const history = new History().chatter(8, { cwd }).days(6, release, { cwd });
    const [{ text, description }] = await history.active('routine');
    const { wonted } = history;
    const plain = (it) => it.replaceAll(MARKER, 'latest');
    const body = plain(text).split(/<!--.*-->/)[1];
    const agent = await wonted.forAgent({ cwd });
    const instructions = [plain(description), body, 'Wave.'].join('\n');
    await agent.create({ name: 'ship', description: 'Ships it.', instructions });
    await wonted.approve('ship');
    return { wonted, cwd, ...(await merge(wonted)) };
  }

  test('is exported without its evidence', async () => {
    const { wonted, keeper } = await mergedRelease();
    expect(textOf(keeper)).toContain('6 sessions');
    const { written } = await wonted.export(keeper.name, { out: scratch() });
    expect(holdsText(written[0], '6 sessions') || holdsText(written[0], 'intents')).toBe(false);
  });

  test('is forgotten there too', async () => {
    const { wonted, keeper, cwd } = await mergedRelease();
    expect(textOf(keeper)).toContain(MARKER);
    await wonted.forget({ project: cwd });
    expect(holdsText(wonted.home, MARKER)).toBe(false);
    expect(textOf(keeper)).toContain('Wave.');
  });
});
