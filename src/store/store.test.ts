import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { databaseOf } from '../../test/support/library.ts';
import { scratch } from '../../test/support/scratch.ts';
import { keepCalls, turnedDownCalls } from './curations.ts';
import { commitCounter, exclusively } from './database.ts';
import { eraseOwner, ownedTables, rowsOf } from './erasure.ts';
import { addEvent, loadEvents } from './events.ts';
import { bookModelCall, settleModelCall, tokensOn } from './model-calls.ts';
import { loadPermits } from './permits.ts';
import { loadTraits, saveTrait } from './profile.ts';
import { moveProject } from './projects.ts';
import { insert, upsert } from './store.ts';

const NOW = '2027-01-01T00:00:00.000Z';
const newStore = async (home) => ({ db: await databaseOf(home), owner: 'ana' });
const times = (count, work) => Promise.all(Array.from({ length: count }, (_, at) => work(at)));
const trait = (key, value = '') => ({
  project: '',
  key,
  value,
  origin: 'stated',
  episodes: [],
  updated_at: NOW,
});

test('text sorts by its bytes, whatever the language of the database', async () => {
  const store = await newStore();
  for (const key of ['é', 'b', 'a-c', 'B', 'ab', '周']) await saveTrait(store, trait(key));
  const keys = (await loadTraits(store)).map(({ key }) => key);
  expect(keys).toEqual(['B', 'a-c', 'ab', 'b', 'é', '周']);
});

test('a NUL or half a surrogate pair fails nothing, and a row is found by what it was given', async () => {
  const store = await newStore();
  await saveTrait(store, trait('a\0\ud83d', 'first'));
  await saveTrait(store, trait('a\0\ud83d', '😀\0\udc00'));
  expect(await loadTraits(store)).toMatchObject([{ key: 'a\ufffd', value: '😀\ufffd' }]);
});

test('bytes, and numbers past 32 bits, come back as they were', async () => {
  const store = await newStore();
  const content = randomBytes(100_000);
  const file = { skill: 's', version: 2 ** 52, path: 'a', executable: 0, content };
  await insert(store, 'files', [file]);
  const [stored] = await rowsOf(store, 'files');
  expect([stored.version, stored.content.equals(content)]).toEqual([2 ** 52, true]);
});

test('of two rows with one key, an upsert keeps the last', async () => {
  const store = await newStore();
  const permit = (id, skill) => ({ id, skill, kind: 'step', details: '{}', created_at: NOW });
  await upsert(store, 'permits', 'id', [permit('a', 'first'), permit('a\0', 'last')]);
  expect(await loadPermits(store, {})).toMatchObject([{ id: 'a', skill: 'last' }]);
});

test('processes that start at once share one schema, and lose no count', async () => {
  const home = scratch();
  const stores = await times(3, () => newStore(home));
  const event = { type: 'accept', details: {} };
  await times(30, (at) =>
    exclusively(stores[at % 3].db, 'ana', (db) =>
      addEvent({ db, owner: 'ana' }, { id: 's', version: 1 }, event, NOW),
    ),
  );
  expect((await loadEvents(stores[0], ['s'])).get('s')).toHaveLength(30);
});

test('a transaction that fails leaves nothing, and the next one runs', async () => {
  const store = await newStore();
  const save = (key, then) =>
    exclusively(store.db, 'ana', (db) => saveTrait({ ...store, db }, trait(key)).then(then));
  const [failed] = await Promise.allSettled([
    save('lost', () => Promise.reject(new Error('stop'))),
    save('kept'),
  ]);
  expect(failed.reason.message).toBe('stop');
  expect(await loadTraits(store)).toMatchObject([{ key: 'kept' }]);
});

test('owners in different processes cannot pass the daily cap together', async () => {
  const home = scratch();
  const stores = await times(2, () => newStore(home));
  const storeOf = (at) => ({ db: stores[at % 2].db, owner: `user ${at}` });
  const call = { id: 'c', day: 'today', model: 'm', purpose: 'p', input: 7, output: 3 };
  const check = (spent) => expect(spent).toBeLessThan(50);
  const booked = await times(12, (at) =>
    bookModelCall(storeOf(at), call, check).then(
      () => [at],
      () => [],
    ),
  );
  expect(booked.flat()).toHaveLength(5);
  await Promise.all(
    booked.flat().map((at) => settleModelCall(storeOf(at), 'c', { input: 2, output: 1 })),
  );
  expect(await tokensOn(stores[0].db, 'today')).toBe(15);
});

test("the revision changes with another process's write", async () => {
  const home = scratch();
  const [mine, theirs] = await times(2, () => newStore(home));
  const before = await commitCounter(mine.db);
  await saveTrait(theirs, trait('a'));
  expect(await commitCounter(mine.db)).toBeGreaterThan(before);
});

test('erasing an owner leaves the others', async () => {
  const ana = await newStore();
  const bo = { ...ana, owner: 'bo' };
  for (const store of [ana, bo]) await saveTrait(store, trait('a'));
  await eraseOwner(ana);
  expect(await ownedTables(ana)).toContain('profile');
  expect([await loadTraits(ana), await loadTraits(bo)]).toMatchObject([[], [{ key: 'a' }]]);
});

test("the curator's calls that were turned down follow their project into another", async () => {
  const store = await newStore();
  const turnedDown = { call: { name: 'ship' }, reasons: ['too vague'] };
  await keepCalls(store, [{ ...turnedDown, project: 'clone', episodes: [] }], NOW);
  await moveProject(store, 'clone', 'shop');
  expect(await turnedDownCalls(store, 'shop')).toEqual([turnedDown]);
});
