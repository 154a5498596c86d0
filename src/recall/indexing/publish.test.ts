import { readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { entry } from '../../../test/support/index-entry.ts';
import { scratch } from '../../../test/support/scratch.ts';
import { terms } from '../../text/tokens.ts';
import { rankerOf } from '../rank.ts';
import { recall } from '../recall.ts';
import { LayerDraft } from './encode-layer.ts';
import { BadIndexError, LAYERS } from './layer-file.ts';
import { forEachPosting } from './posting.ts';
import { publish, publishChanges } from './publish.ts';
import { withShelf } from './shelf.ts';

const projects = [
  { id: 'p1', name: 'shop', folders: ['/code/shop'] },
  { id: 'p2', name: 'blog', folders: ['/code/blog'] },
];
const names = ({ matches }) => matches.map((match) => match.name);

function published(entries, dir = join(scratch(), 'index')) {
  publish(dir, new LayerDraft().add(entries), projects);
  return dir;
}

test("a project's skill matches only inside that project", () => {
  const dir = published([
    entry('deploy-shop', { projectId: 'p1', keywords: ['deploy'] }),
    entry('deploy-anything'),
  ]);
  const found = (cwd) => names(recall(dir, 'deploy', { cwd }));
  expect(found('/code/shop/src')).toEqual(['deploy-shop', 'deploy-anything']);
  for (const cwd of ['/code/blog', '/code/shopping', undefined]) {
    expect(found(cwd)).toEqual(['deploy-anything']);
  }
});

test('changes add, replace and remove skills, and bring new projects', () => {
  const dir = published([entry('resize-images'), entry('sign-images'), entry('crop-images')]);
  const wiki = { id: 'p3', name: 'wiki', folders: ['/code/wiki'] };
  const entries = [entry('blur-images', { projectId: 'p3' }), entry('sign', { id: 'sign-images' })];
  publishChanges(dir, { entries, removed: ['crop-images'], projects: [wiki] });
  const found = names(recall(dir, 'images', { cwd: '/code/wiki' }));
  expect(found.sort()).toEqual(['blur-images', 'resize-images']);
});

const topics = (length) => Array.from({ length }, (_, number) => `topic${number}`);
const addOne = (dir, name) =>
  publishChanges(dir, { entries: [entry(name)], removed: [], projects });

test('a full build outdates earlier changes, even before it has replaced them', () => {
  const dir = published([]);
  for (const name of topics(10)) addOne(dir, name);
  const earlier = LAYERS.slice(1).map((name) => [name, readFileSync(join(dir, name))]);
  published([entry('crop-images')], dir);
  for (const [name, bytes] of earlier) writeFileSync(join(dir, name), bytes);
  expect(names(recall(dir, 'images topic0 topic9'))).toEqual(['crop-images']);
  addOne(dir, 'blur');
  expect(names(recall(dir, 'blur topic0 topic9'))).toEqual(['blur']);
});

test('changes leave the base alone until there are too many, and then nothing is written', () => {
  const dir = published([entry('original')]);
  const base = readFileSync(join(dir, LAYERS[0]));
  const added = topics(70).filter((name) => addOne(dir, name));
  expect(added).toEqual(topics(26));
  for (const name of ['original', ...added]) expect(names(recall(dir, name))).toEqual([name]);
  expect(names(recall(dir, 'topic69'))).toEqual([]);
  expect(readFileSync(join(dir, LAYERS[0]))).toEqual(base);
  expect(readdirSync(dir)).toHaveLength(LAYERS.length);
});

test('after any changes, the index answers as its entries do in memory', () => {
  const word = fc.constantFrom('lint', 'deploy', 'invoice', 'constructor', '周報', 'café');
  const text = fc.array(word, { maxLength: 4 }).map((some) => some.join(' '));
  const change = fc.record({ id: fc.constantFrom('k', 'l', 'm', 'n'), body: fc.option(text) });
  const scores = ({ matches }) => Object.fromEntries(matches.map((m) => [m.name, m.score]));
  fc.assert(
    fc.property(fc.array(change, { maxLength: 6 }), text, (changes, request) => {
      const current = new Map(['k', 'l'].map((id) => [id, entry(id, { body: 'lint invoice' })]));
      const dir = published([...current.values()]);
      for (const { id, body } of changes) {
        const entries = body === null ? [] : [entry(id, { body })];
        current.delete(id);
        for (const changed of entries) current.set(id, changed);
        publishChanges(dir, { entries, removed: body === null ? [id] : [], projects });
      }
      const inMemory = rankerOf([...current.values()])(request);
      expect(scores(recall(dir, request))).toEqual(scores(inMemory));
    }),
    { numRuns: 40 },
  );
});

/** The bytes of each layer after each change of a series that writes at every level. */
function historyOfChanges() {
  const current = new Set(topics(3));
  const dir = published([...current].map((name) => entry(name)));
  const moment = () => ({
    names: [...current].sort(),
    files: LAYERS.map((name) => readFileSync(join(dir, name))),
  });
  const moments = [moment()];
  for (const [step, name] of topics(50).slice(3).entries()) {
    // Skills go from each of the layers.
    const removed = step % 3 === 2 ? [[...current].at(step % 2 ? 0 : -2)] : [];
    current.add(name).delete(removed[0]);
    const all = [...current].map((it) => entry(it));
    if (!publishChanges(dir, { entries: [entry(name)], removed, projects })) published(all, dir);
    moments.push(moment());
  }
  return moments;
}

test('whenever a reader opens each file, it sees one whole moment, and a writer can go on', () => {
  const moments = historyOfChanges();
  const writings = (level) => new Set(moments.map(({ files }) => String(files[level]))).size;
  expect(writings(0)).toBeGreaterThan(1);
  expect(writings(1)).toBeGreaterThan(writings(0));

  const dir = scratch();
  const held = () => withShelf(dir, undefined, (shelf) => shelf.ids().map(({ id }) => id)).sort();
  const waits = [
    [0, 1],
    [1, 0],
    [1, 1],
    [9, 0],
  ];
  for (const [toMiddle, toBase] of waits) {
    for (let top = 0; top + toMiddle + toBase < moments.length; top++) {
      const times = [top + toMiddle + toBase, top + toMiddle, top];
      for (const [level, name] of LAYERS.entries()) {
        writeFileSync(join(dir, name), moments[times[level]].files[level]);
      }
      const seen = held();
      expect(moments.slice(top, times[0] + 1).map(({ names }) => names)).toContainEqual(seen);
      // A writer that is killed between two files leaves such a mixture too.
      const isAdded = addOne(dir, 'zoom');
      expect(held()).toEqual(isAdded ? [...seen, 'zoom'] : seen);
    }
  }
});

test.each([
  ['missing', (path) => rmSync(path)],
  ['empty', (path) => writeFileSync(path, '')],
  ['cut short', (path) => truncateSync(path, 40)],
  ['overwritten', (path) => writeFileSync(path, 'not an index at all')],
])('an index file that is %s is named as bad, and publishing mends it', (_, damage) => {
  const entries = [entry('deploy')];
  const dir = published(entries);
  for (const file of readdirSync(dir)) {
    damage(join(dir, file));
    expect(() => recall(dir, 'deploy')).toThrow(BadIndexError);
    expect(() => publishChanges(dir, { entries, removed: [], projects })).toThrow(BadIndexError);
    published(entries, dir);
    expect(names(recall(dir, 'deploy'))).toEqual(['deploy']);
  }
});

test('an index that was changed skill by skill holds what one that was built anew does', () => {
  const ids = Array.from({ length: 20 }, (_, number) => `skill${number}`);
  const text = fc.subarray(['lint', 'deploy', 'invoice', '周報']).map((some) => some.join(' '));
  const details = fc.record({
    body: text,
    requests: fc.array(text, { maxLength: 2 }),
    keywords: fc.subarray(['ship it']),
    occasions: fc.subarray([{ at: 1 }]),
    projectId: fc.constantFrom(...Array(20).fill(undefined), 'p2'),
  });
  const library = fc.tuple(...ids.map((id) => details.map((some) => entry(id, some))));
  fc.assert(
    fc.property(library, library, text, (before, after, request) => {
      const [revised, anew] = [published(before), published(after)];
      for (const changed of [...before.slice(5), ...after]) {
        publishChanges(revised, { entries: [changed], removed: [], projects });
      }
      const held = (dir) =>
        withShelf(dir, undefined, (shelf) => {
          const idOf = (number) => shelf.entry(number).id;
          const weights = [];
          for (const term of terms(request)) {
            forEachPosting(shelf.postings(term), (weight, number) => {
              weights.push(`${term} ${idOf(number)} ${weight}`);
            });
          }
          const cues = shelf.cues().map(({ number }) => JSON.stringify(shelf.card(number)));
          return [weights, cues, shelf.keywords.map(({ number }) => idOf(number))].map((it) =>
            it.sort(),
          );
        });
      expect(held(revised)).toEqual(held(anew));
    }),
    { numRuns: 15, seed: 1 },
  );
});
