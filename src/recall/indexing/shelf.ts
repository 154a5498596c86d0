import { relative } from 'node:path';
import { projectAt } from '../../episode/project.ts';
import { repositoryAt } from '../../episode/repository.ts';
import { sum, unique } from '../../text/tally.ts';
import type { IndexEntry, Standing } from '../entry.ts';
import type { Topics } from '../meaning/local/topics.ts';
import type { Layer } from './layer.ts';
import {
  hiddenIn,
  type Index,
  type IndexedProject,
  type LayerFile,
  topOf,
  withIndex,
} from './layer-file.ts';
import { type Postings, type Run, stretchesOf } from './posting.ts';

/** The skills that apply in one folder. */
export interface Shelf extends Layer {
  projectId?: string;
  entry(number: number): IndexEntry;
  standing(): Standing[];
  ids(): { id: string; number: number }[];
  numberOf(id: string): number | undefined;
}

export function withShelf<Result>(
  indexDir: string,
  cwd: string | undefined,
  use: (shelf: Shelf) => Result,
): Result {
  return withIndex(indexDir, (index) => use(shelfOf([index], cwd)));
}

/** The indexes come lowest first. A skill hides those of its name in the indexes beneath it. */
export function shelfOf(indexes: Index[], cwd?: string): Shelf {
  const projectIds = indexes.map((index) => projectIn(index, cwd));
  const names: string[] = [];
  const parts: Omit<Part, 'shift'>[] = [];
  for (const [place, index] of [...indexes.entries()].reverse()) {
    const visible = partsOf(index, projectIds[place], names);
    if (place > 0) for (const part of visible) addNames(part, names);
    parts.unshift(...visible);
  }
  const placed = parts.map((part, at) => ({
    ...part,
    shift: sum(parts.slice(0, at), ({ layer }) => layer.span),
  }));
  return { ...joined(placed), projectId: projectIds.at(-1) };
}

function projectIn(index: Index, cwd?: string): string | undefined {
  const { projects } = topOf(index);
  return cwd && projects.length > 0 ? projectHere(cwd, projects)?.id : undefined;
}

/** The base is a part even if it is empty, because it names the lexicon. */
function partsOf(index: Index, projectId: string | undefined, taken: string[]) {
  return index.flatMap((layer, level) => {
    if (level > 0 && layer.size === 0) return [];
    const hidden = [...hiddenIn(index, level), ...taken.flatMap(layer.numbersNamed)];
    return { layer, runs: visibleRuns(layer, projectId, hidden) };
  });
}

function addNames({ layer, runs }: Omit<Part, 'shift'>, names: string[]): void {
  for (const { start, end } of runs) {
    for (let number = start; number < end; number++) names.push(layer.card(number).skill.name);
  }
}

/** A clone in which no work has been seen yet is known by its remote. */
export function projectHere(cwd: string, projects: IndexedProject[]): IndexedProject | undefined {
  const { folder, remote } = repositoryAt(cwd) ?? {};
  const cloned = projects.find(({ remotes }) => remote && remotes?.includes(remote));
  return cloned ?? projectAt(inMainRepository(cwd, folder), projects);
}

/** A worktree that lies outside its repository is known by that repository's folder. */
function inMainRepository(cwd: string, main?: string): string {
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
    const gaps = unique(hidden)
      .filter((number) => start <= number && number < end)
      .sort((a, b) => a - b);
    const starts = [start, ...gaps.map((gap) => gap + 1)];
    return starts.map((from, at) => ({ start: from, end: gaps[at] ?? end }));
  });
}

/** One layer of the visible skills. The others do not even sway a word's rarity. */
function joined(parts: Part[]): Shelf {
  const read = <Value>(number: number, get: (layer: LayerFile, own: number) => Value) => {
    const { layer, shift } = parts.findLast((part) => part.shift <= number) as Part;
    return get(layer, number - shift);
  };
  const topicsOf = (lexicon: string): Topics => ({
    lexicon,
    gist: (number) => read(number, ({ topics }, own) => topics?.gist(own) ?? new Float32Array()),
    vocabularies: () => parts.flatMap(({ layer }) => layer.topics?.vocabularies() ?? []),
  });
  const lexicon = parts[0]?.layer.lexicon;
  const visible = <Item extends { number: number }>(itemsOf: (layer: LayerFile) => Item[]) =>
    parts.flatMap(({ layer, runs, shift }) =>
      itemsOf(layer)
        .filter(({ number }) => isAmong(runs, number))
        .map((item) => (shift === 0 ? item : { ...item, number: item.number + shift })),
    );
  return {
    size: sum(parts, ({ runs }) => sum(runs, ({ start, end }) => end - start)),
    span: sum(parts, ({ layer }) => layer.span),
    keywords: visible((layer) => layer.keywords),
    standing: () => visible((layer) => layer.standing()),
    cues: () => visible((layer) => layer.cues()),
    ids: () => visible((layer) => layer.ids().map((id, number) => ({ id, number }))),
    numberOf: (id) =>
      visible((it) => it.numbersWithId(id).map((number) => ({ number })))[0]?.number,
    postings: (term) => postingsAmong(parts, term),
    topics: lexicon === undefined ? undefined : topicsOf(lexicon),
    card: (number) => read(number, (layer, own) => layer.card(own)),
    entry: (number) => read(number, (layer, own) => layer.entry(own)),
  };
}

const isAmong = (runs: Run[], number: number) =>
  runs.some(({ start, end }) => start <= number && number < end);

function postingsAmong(parts: Part[], term: string): Postings {
  const postings: Postings = [];
  for (const { layer, runs, shift } of parts) {
    const list = layer.postings(term);
    if (list.length > 0) postings.push(...stretchesOf(list, runs, shift));
  }
  return postings;
}
