import { relative } from 'node:path';
import { projectAt } from '../../episode/project.ts';
import { repositoryAt } from '../../episode/repository.ts';
import { sum } from '../../text/tally.ts';
import type { IndexEntry, Standing } from '../entry.ts';
import type { Layer } from './layer.ts';
import { type LayerFile, withIndex } from './layer-file.ts';
import { postingsIn, type Run } from './posting.ts';

/** The skills that apply in one folder. */
export interface Shelf extends Layer {
  projectId?: string;
  entry(number: number): IndexEntry;
  standing(): Standing[];
  ids(): { id: string; number: number }[];
}

export function withShelf<Result>(
  indexDir: string,
  cwd: string | undefined,
  use: (shelf: Shelf) => Result,
): Result {
  return withIndex(indexDir, (base, changes) => {
    const { projects, hidden } = changes ?? base;
    const projectId =
      cwd && projects.length > 0 ? projectAt(inMainRepository(cwd), projects)?.id : undefined;
    const under = { layer: base, runs: visibleRuns(base, projectId, hidden), shift: 0 };
    const over = changes?.size
      ? { layer: changes, runs: visibleRuns(changes, projectId, []), shift: base.span }
      : undefined;
    return use({ ...joined(under, over), projectId });
  });
}

/** A worktree that lies outside its repository is known by that repository's folder. */
export function inMainRepository(cwd: string): string {
  const main = repositoryAt(cwd)?.folder;
  return main && relative(main, cwd).startsWith('..') ? main : cwd;
}

interface Part {
  layer: LayerFile;
  /** The skills that apply. Runs, because a loop over every skill is slow in a fresh process. */
  runs: Run[];
  /** What is added to the layer's numbers, to keep them apart from those of another. */
  shift: number;
}

function visibleRuns(layer: LayerFile, projectId: string | undefined, hidden: number[]): Run[] {
  const scopes = layer.scopes.filter(([id]) => id === '' || id === projectId);
  return scopes.flatMap(([, { start, end }]) => {
    const gaps = hidden.filter((number) => start <= number && number < end).sort((a, b) => a - b);
    const starts = [start, ...gaps.map((gap) => gap + 1)];
    return starts.map((from, at) => ({ start: from, end: gaps[at] ?? end }));
  });
}

/** One layer of the visible skills. The others do not even sway a word's rarity. */
function joined(base: Part, changes?: Part): Shelf {
  const parts = changes ? [base, changes] : [base];
  const read = <Value>(number: number, get: (layer: LayerFile, own: number) => Value) => {
    const { layer, shift } = changes && number >= changes.shift ? changes : base;
    return get(layer, number - shift);
  };
  const visible = <Item extends { number: number }>(itemsOf: (layer: LayerFile) => Item[]) =>
    parts.flatMap(({ layer, runs, shift }) =>
      itemsOf(layer)
        .filter(({ number }) => runs.some(({ start, end }) => start <= number && number < end))
        .map((item) => ({ ...item, number: item.number + shift })),
    );
  return {
    size: sum(parts, ({ runs }) => sum(runs, ({ start, end }) => end - start)),
    span: base.layer.span + (changes?.layer.span ?? 0),
    keywords: visible((layer) => layer.keywords),
    standing: () => visible((layer) => layer.standing()),
    cues: () => visible((layer) => layer.cues()),
    ids: () => visible((layer) => layer.ids().map((id, number) => ({ id, number }))),
    postings: (term) => concatenated(parts.flatMap((part) => postingsOf(part, term))),
    topics: base.layer.topics && {
      lexicon: base.layer.topics.lexicon,
      gist: (number) => read(number, ({ topics }, own) => topics?.gist(own) ?? new Float32Array()),
      vocabularies: () => parts.flatMap(({ layer }) => layer.topics?.vocabularies() ?? []),
    },
    card: (number) => read(number, (layer, own) => layer.card(own)),
    entry: (number) => read(number, (layer, own) => layer.entry(own)),
  };
}

function postingsOf({ layer, runs, shift }: Part, term: string): Int32Array[] {
  const postings = layer.postings(term);
  return runs.map((run) => postingsIn(postings, run, shift));
}

function concatenated(lists: Int32Array[]): Int32Array {
  const all = new Int32Array(sum(lists, (list) => list.length));
  let at = 0;
  for (const list of lists) {
    all.set(list, at);
    at += list.length;
  }
  return all;
}
