import { relative } from 'node:path';
import { projectAt } from '../episode/project.ts';
import { repositoryAt } from '../episode/repository.ts';
import type { IndexEntry, Recall, Standing } from './entry.ts';
import type { Layer } from './layer.ts';
import { type LayerFile, withIndex } from './layer-file.ts';
import { renumbered } from './posting.ts';
import { rank } from './rank.ts';

/** Where and when a request is made. */
export interface Situation {
  cwd?: string;
  now?: Date;
}

/**
 * Answers from the published index, taking no lock. A project's skills match only with a `cwd`
 * inside it. Throws `BadIndexError` when the index is missing or damaged.
 */
export function recall(
  indexDir: string,
  request: string,
  { cwd, now = new Date() }: Situation = {},
): Recall {
  return withShelf(indexDir, cwd, (shelf) => rank(request, shelf, now));
}

/** The skills that apply in one folder. */
export interface Shelf extends Layer {
  projectId?: string;
  entry(number: number): IndexEntry;
  standing(): Standing[];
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
    const parts = [visiblePart(base, projectId, hidden)];
    if (changes?.size) parts.push(visiblePart(changes, projectId, []));
    return use({ ...joined(parts), projectId });
  });
}

/** A worktree that lies outside its repository is known by that repository's folder. */
function inMainRepository(cwd: string): string {
  const main = repositoryAt(cwd)?.folder;
  return main && relative(main, cwd).startsWith('..') ? main : cwd;
}

interface Part {
  layer: LayerFile;
  /** The numbers of the skills that apply. */
  visible: number[];
}

function visiblePart(layer: LayerFile, projectId: string | undefined, hidden: number[]): Part {
  const here = layer.projectIds.indexOf(projectId ?? '');
  const gone = new Set(hidden);
  const visible: number[] = [];
  layer.scopes.forEach((scope, number) => {
    if ((scope === 0 || scope === here) && !gone.has(number)) visible.push(number);
  });
  return { layer, visible };
}

/** One layer of the visible skills, numbered anew. The others do not even sway a word's rarity. */
function joined(parts: Part[]): Shelf {
  let size = 0;
  const placed = parts.map(({ layer, visible }) => {
    const first = size;
    const places = new Int32Array(layer.size).fill(-1);
    for (const number of visible) places[number] = size++;
    return { layer, visible, first, places };
  });
  const read = <Value>(place: number, get: (layer: LayerFile, number: number) => Value) => {
    const part = placed.findLast(({ first }) => first <= place) as Part & { first: number };
    return get(part.layer, part.visible[place - part.first] ?? 0);
  };
  const placedOf = <Item extends { number: number }>(itemsOf: (layer: LayerFile) => Item[]) =>
    placed
      .flatMap(({ layer, places }) =>
        itemsOf(layer).map((item) => ({ ...item, number: places[item.number] ?? -1 })),
      )
      .filter(({ number }) => number >= 0);
  return {
    size,
    keywords: placedOf((layer) => layer.keywords),
    standing: () => placedOf((layer) => layer.standing()),
    postings(term) {
      const lists = placed.map(({ layer, places }) => renumbered(layer.postings(term), places));
      return lists.reduce(concatenated);
    },
    card: (place) => read(place, (layer, number) => layer.card(number)),
    entry: (place) => read(place, (layer, number) => layer.entry(number)),
  };
}

function concatenated(first: Int32Array, second: Int32Array): Int32Array {
  const both = new Int32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
