import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  holdsText,
  openHome,
  skillFile,
  textOf,
  writeFiles,
} from '../../../test/support/library.ts';
import { scratch } from '../../../test/support/scratch.ts';
import { OwnerCache } from './owner-cache.ts';

const TEAMS = {
  'prune-roses': 'Prunes the climbing roses in the garden.',
  'water-lawn': 'Waters the lawn in the garden at dawn.',
};
const HERS = { 'plant-tulips': 'Plants tulip bulbs beside the roses in the garden.' };

function folderOf(skills) {
  const files = Object.entries(skills).map(([name, description]) => [
    `${name}/SKILL.md`,
    skillFile(name, description, description),
  ]);
  return [writeFiles(scratch(), Object.fromEntries(files))];
}

async function garden() {
  const wonted = await openHome();
  const [team, ann, bo] = [wonted.forTeam(), wonted.forUser('ann'), wonted.forUser('bo')];
  await team.add(folderOf(TEAMS));
  await ann.add(folderOf(HERS));
  return { wonted, team, ann, bo };
}

const marks = (skills) => skills.map(({ name, team }) => (team ? `team ${name}` : name)).sort();
const best = async (library, request) => (await library.recall(request)).matches[0];

test("a user sees the team's active skills beneath their own, and the local person does not", async () => {
  const { wonted, team, ann, bo } = await garden();
  const all = ['plant-tulips', 'team prune-roses', 'team water-lawn'];
  expect(marks(await ann.list())).toEqual(all);
  expect(marks((await ann.search({ text: 'garden' })).skills)).toEqual(all);
  expect(marks((await ann.recall('the garden')).matches)).toEqual(all);
  expect(marks(await bo.list())).toEqual(all.slice(1));
  expect(await wonted.list()).toEqual([]);
  expect(await bo.show('water-lawn')).toMatchObject({
    team: true,
    text: expect.stringContaining('at dawn'),
  });
  const agent = await bo.forAgent({ cwd: scratch() });
  expect((await agent.read('water-lawn')).text).toContain('at dawn');
  expect(await agent.readFile('water-lawn', 'SKILL.md')).toContain('at dawn');

  await team.archive('water-lawn');
  expect(await best(ann, 'water the lawn')).toBeUndefined();
  await expect(bo.show('water-lawn')).rejects.toMatchObject({ code: 'unknown-skill' });
});

test('the two are ranked as one library would be', async () => {
  const { wonted, ann } = await garden();
  await wonted.add(folderOf({ ...TEAMS, ...HERS }));
  for (const library of [wonted, ann]) {
    await library.feedback('water-lawn', 'accept', { request: 'the grass is brown' });
  }
  for (const request of ['roses in the garden', 'plant bulbs at dawn', 'brown grass', 'taxes']) {
    const ranked = async (library) => {
      const { decision, matches } = await library.recall(request);
      return [decision, matches.map(({ name, score }) => [name, score])];
    };
    expect(await ranked(ann)).toEqual(await ranked(wonted));
  }
});

test("a user's own skill of the same name wins while it is active", async () => {
  const { ann, bo } = await garden();
  await ann.feedback('prune-roses', 'accept', { request: 'prune the roses' });
  await ann.add(folderOf({ 'prune-roses': 'Prunes the roses hard.' }));
  expect(marks((await ann.recall('prune')).matches)).toEqual(['prune-roses']);
  expect((await ann.show('prune-roses')).text).toContain('hard');
  expect(await best(bo, 'prune the roses')).toMatchObject({ team: true });

  await ann.archive('prune-roses');
  expect(marks((await ann.recall('prune')).matches)).toEqual(['team prune-roses']);
});

test('feedback and notes are private, outlive an update, and are erased with the user', async () => {
  const { wonted, team, ann, bo } = await garden();
  const request = 'prune the climbing roses';
  const reason = async (library) => (await library.recall(request)).reason;
  const before = await team.exportAll();
  expect(await reason(ann)).not.toContain('rejected');

  await ann.feedback('prune-roses', 'reject', { request });
  await ann.note('prune-roses', 'The gate code is quince.');
  expect(await reason(ann)).toContain('You rejected');
  expect((await ann.show('prune-roses')).notes).toMatchObject([
    { text: 'The gate code is quince.' },
  ]);
  for (const other of [bo, team]) {
    expect(await reason(other)).not.toContain('rejected');
    expect((await other.show('prune-roses')).notes).toEqual([]);
  }
  expect(await team.exportAll()).toEqual(before);
  expect(holdsText(join(wonted.home, 'users'), 'quince')).toBe(false);

  const { path } = await best(team, request);
  writeFiles(path, { 'SKILL.md': `${textOf({ path })}Wear gloves.\n` });
  await team.show('prune-roses');
  const { matches } = await ann.recall(request);
  expect(matches.find(({ name }) => name === 'prune-roses').version).toBe(2);
  expect(await reason(ann)).toContain('You rejected');

  await ann.forget({ everything: true });
  expect(await reason(ann)).not.toContain('rejected');
  expect(holdsText(wonted.home, 'quince')).toBe(false);
});

test("any other write to the team's skill is refused", async () => {
  const { ann } = await garden();
  const agent = await ann.forAgent({ cwd: scratch() });
  for (const write of [
    () => ann.archive('water-lawn'),
    () => ann.undo('water-lawn'),
    () => ann.approve('water-lawn'),
    () => agent.update({ name: 'water-lawn', basedOn: 1, reason: 'It is dry.', body: 'Twice.' }),
  ]) {
    await expect(write()).rejects.toThrow("water-lawn is the team's");
  }
});

test('what is cached stays within its budget, and the least recently used goes first', async () => {
  const cache = new OwnerCache();
  const loaded = [];
  for (const owner of ['a', 'b', 'a', 'c', 'a', 'b']) {
    await cache.get(owner, async (old) => {
      if (!old) loaded.push(owner);
      return { bytes: 48 * 2 ** 20 };
    });
  }
  expect(loaded).toEqual(['a', 'b', 'c', 'b']);
});
