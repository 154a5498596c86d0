import { relative } from 'node:path';
import { projectAt } from '../episode/project.ts';
import { repositoryAt } from '../episode/repository.ts';
import type { IndexEntry, Recall, Standing } from './entry.ts';
import { explanationsOf } from './explain.ts';
import type { Layer } from './layer.ts';
import { type LayerFile, withIndex } from './layer-file.ts';
import { type Cosines, oddsBySpread } from './meaning/spread.ts';
import { postingsIn, type Run } from './posting.ts';
import { contextAt } from './present.ts';
import { rank } from './rank.ts';

/** Where and when a request is made. */
export interface Situation {
  cwd?: string;
  now?: Date;
  /** The files that are open. */
  files?: string[];
  cosines?: Cosines;
  /** Asks for explanations, and for one of the skill with this id whether it matches or not. */
  explain?: { id?: string };
}

/**
 * Answers from the published index, taking no lock. A project's skills match only with a `cwd`
 * inside it. Throws `BadIndexError` when the index is missing or damaged.
 */
export function recall(
  indexDir: string,
  request: string,
  { cwd, now = new Date(), files, cosines, explain }: Situation = {},
): Recall {
  return withShelf(indexDir, cwd, (shelf) => {
    const context = contextAt(indexDir, shelf.projectId, { now, files });
    context.embedded = cosines && oddsBySpread(cosines, shelf.ids());
    const found = rank(request, shelf, context);
    if (!explain) return found;
    const named = shelf.ids().find(({ id }) => id === explain.id)?.number;
    return { ...found, explanations: explanationsOf(request, shelf, context, named) };
  });
}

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
    size: parts.flatMap(({ runs }) => runs).reduce((sum, { start, end }) => sum + end - start, 0),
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
  const all = new Int32Array(lists.reduce((sum, list) => sum + list.length, 0));
  let at = 0;
  for (const list of lists) {
    all.set(list, at);
    at += list.length;
  }
  return all;
}
