import { projectAt } from '../episode/project.ts';
import type { Recall } from './entry.ts';
import type { Card, Layer } from './layer.ts';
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
  return withIndex(indexDir, (base, changes) => {
    const { projects, hidden } = changes ?? base;
    const projectId = cwd ? projectAt(cwd, projects)?.id : undefined;
    const parts = [visiblePart(base, projectId, hidden)];
    if (changes?.size) parts.push(visiblePart(changes, projectId, []));
    return rank(request, joined(parts), now);
  });
}

interface Part {
  layer: Layer;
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
function joined(parts: Part[]): Layer {
  let size = 0;
  const placed = parts.map(({ layer, visible }) => {
    const first = size;
    const places = new Int32Array(layer.size).fill(-1);
    for (const number of visible) places[number] = size++;
    return { layer, visible, first, places };
  });
  return {
    size,
    keywords: placed
      .flatMap(({ layer, places }) =>
        layer.keywords.map((keyword) => ({ ...keyword, number: places[keyword.number] ?? -1 })),
      )
      .filter(({ number }) => number >= 0),
    postings(term) {
      const lists = placed.map(({ layer, places }) => renumbered(layer.postings(term), places));
      return lists.reduce(concatenated);
    },
    card(place) {
      const part = placed.findLast(({ first }) => first <= place);
      return part?.layer.card(part.visible[place - part.first] ?? 0) as Card;
    },
  };
}

function concatenated(first: Int32Array, second: Int32Array): Int32Array {
  const both = new Int32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
